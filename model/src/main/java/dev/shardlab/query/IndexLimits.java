package dev.shardlab.query;

import dev.shardlab.engine.EngineException;
import dev.shardlab.settings.Setting;

/** The limits that an index's settings put on a request. */
public final class IndexLimits {
  private static final String HOW_TO_CHANGE =
      "This limit can be set by changing the [%3$s] index level setting.";

  private IndexLimits() {}

  /** {@code what} starts the error message. */
  public static void check(ShardContext context, Setting limit, long amount, String what) {
    checkWithMessage(
        context,
        limit,
        amount,
        what + " must be less than or equal to: [%2$d] but was [%1$d]. " + HOW_TO_CHANGE);
  }

  /** {@code message} is a format of the amount, the limit's value and its name. */
  private static void checkWithMessage(
      ShardContext context, Setting limit, long amount, String message) {
    int allowed = context.reader().settings().integer(limit);
    if (amount > allowed) {
      throw EngineException.illegalArgument(message.formatted(amount, allowed, limit.key()));
    }
  }

  public static void checkWindow(ShardContext context, long window, boolean scroll) {
    checkWithMessage(
        context,
        Setting.MAX_RESULT_WINDOW,
        window,
        scroll
            ? "Batch size is too large, size must be less than or equal to: [%2$d] but was [%1$d]. Scroll batch sizes cost as much memory as result windows so they are controlled by the [%3$s] index level setting."
            : "Result window is too large, from + size must be less than or equal to: [%2$d] but was [%1$d]. See the scroll api for a more efficient way to request large data sets. "
                + HOW_TO_CHANGE);
  }

  /** {@code option} is the list of a request that names them. */
  public static void checkFields(ShardContext context, Setting limit, int count, String option) {
    checkWithMessage(
        context,
        limit,
        count,
        "Trying to retrieve too many "
            + option
            + ". Must be less than or equal to: [%2$d] but was [%1$d]. "
            + HOW_TO_CHANGE);
  }

  public static void checkRegex(ShardContext context, String pattern) {
    checkWithMessage(
        context,
        Setting.MAX_REGEX_LENGTH,
        pattern.length(),
        "The length of regex [%1$d] used in the Regexp Query request has exceeded the allowed maximum of [%2$d]. This maximum can be set by changing the [%3$s] index level setting.");
  }
}
