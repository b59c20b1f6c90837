package dev.shardlab.script.runtime;

import java.util.List;

/**
 * A function that a script's context offers, such as {@code emit}. It is a global named by its
 * signature.
 */
public interface ContextFunction extends ScriptNode {
  /** The node for one call. */
  ScriptNode bind(List<ScriptNode> arguments);

  @Override
  default Object get() {
    return this;
  }
}
