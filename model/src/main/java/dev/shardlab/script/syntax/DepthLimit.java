package dev.shardlab.script.syntax;

import java.util.function.Supplier;

/** Limits the depth of a recursive walk over a script, so that the stack cannot overflow. */
public final class DepthLimit {
  public static final int MAX_DEPTH = 200;

  private int depth;

  public <T> T deeper(int offset, Supplier<T> walk) {
    if (++depth > MAX_DEPTH) {
      throw ScriptError.at(offset, "the script is nested more than " + MAX_DEPTH + " levels deep");
    }
    T result = walk.get();
    depth--;
    return result;
  }
}
