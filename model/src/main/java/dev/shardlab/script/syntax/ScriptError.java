package dev.shardlab.script.syntax;

import dev.shardlab.mapping.FieldNotLoaded;
import dev.shardlab.memory.DeadlineExceeded;
import dev.shardlab.memory.HeapFull;

/** A failure at a place in a script's source, while compiling or running it. */
public final class ScriptError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int offset;
  private final RuntimeException failure;

  private ScriptError(int offset, RuntimeException failure) {
    super(failure.getMessage(), failure, false, false);
    this.offset = offset;
    this.failure = failure;
  }

  public static ScriptError at(int offset, String reason) {
    return new ScriptError(offset, new IllegalArgumentException(reason));
  }

  /**
   * Gives a failure this offset, unless it has one already. One that is not the script's fault is
   * thrown on, so that the script is not blamed for it and cannot catch it.
   */
  public static ScriptError at(int offset, RuntimeException failure) {
    if (failure instanceof FieldNotLoaded
        || failure instanceof HeapFull
        || failure instanceof DeadlineExceeded) {
      throw failure;
    }
    return failure instanceof ScriptError located ? located : new ScriptError(offset, failure);
  }

  public int offset() {
    return offset;
  }

  public RuntimeException failure() {
    return failure;
  }
}
