package dev.shardlab.script.syntax;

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

  /** Gives a failure this offset, unless it has one already. */
  public static ScriptError at(int offset, RuntimeException failure) {
    return failure instanceof ScriptError located ? located : new ScriptError(offset, failure);
  }

  public int offset() {
    return offset;
  }

  public RuntimeException failure() {
    return failure;
  }
}
