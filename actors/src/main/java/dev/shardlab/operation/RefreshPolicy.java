package dev.shardlab.operation;

import dev.shardlab.engine.EngineException;

/** The {@code refresh} parameter of a write. */
public enum RefreshPolicy {
  NONE,
  IMMEDIATE,
  /** Refreshes at once too, since waiting would only slow the caller, but does not say so. */
  WAIT_FOR;

  public static RefreshPolicy parse(String value) {
    return switch (value) {
      case "false" -> NONE;
      case "", "true" -> IMMEDIATE;
      case "wait_for" -> WAIT_FOR;
      default ->
          throw EngineException.illegalArgument("Unknown value for refresh: [" + value + "].");
    };
  }
}
