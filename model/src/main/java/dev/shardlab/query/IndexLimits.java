package dev.shardlab.query;

import dev.shardlab.engine.EngineException;
import dev.shardlab.settings.Setting;

/** The limits that an index's settings put on a request. */
public final class IndexLimits {
  private IndexLimits() {}

  /** {@code what} starts the error message. */
  public static void check(ShardContext context, Setting limit, long amount, String what) {
    int allowed = context.reader().settings().integer(limit);
    if (amount > allowed) {
      throw EngineException.illegalArgument(
          "%s must be less than or equal to: [%d] but was [%d]. This limit can be set by changing the [%s] index level setting."
              .formatted(what, allowed, amount, limit.key()));
    }
  }
}
