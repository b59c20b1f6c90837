package dev.shardlab.input;

import dev.shardlab.engine.EngineException;

/** Something that the user has to mend. The message names the place and the cause. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int LONGEST_QUOTE = 60;
  private static final int TOO_MANY_REQUESTS = 429;

  public InputException(String message) {
    super(message);
  }

  /** False where the engine ran out of memory or broke, which no line of input is to blame for. */
  public static boolean isCausedByInput(EngineException refusal) {
    return refusal.status() < TOO_MANY_REQUESTS;
  }

  /** An engine's refusal with its causes, which often say more than it does. */
  public static String reason(EngineException refusal) {
    String reason = refusal.reason();
    for (Throwable cause = refusal.getCause(); cause != null; cause = cause.getCause()) {
      String more = cause.getMessage();
      if (more != null && !reason.contains(more)) {
        reason =
            reason.isEmpty() || reason.equals("all shards failed") ? more : reason + ": " + more;
      }
    }
    return reason;
  }

  /** A user's value, short enough for a message. */
  public static String quote(String value) {
    return '"'
        + (value.length() > LONGEST_QUOTE ? value.substring(0, LONGEST_QUOTE) + "..." : value)
        + '"';
  }
}
