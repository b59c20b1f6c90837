package dev.shardlab.shard;

import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.query.CachedFilters;
import dev.shardlab.query.SearchEnvironment;

/**
 * The time, deadline and seed of one search, which are the same on every shard. They also identify
 * it.
 *
 * @param nowMillis what {@code now} means in date math
 * @param deadlineMillis when the shards give up
 * @param shiftMillis what was added to the deadline for the clock of another JVM
 */
public record SearchClock(long nowMillis, long deadlineMillis, long seed, long shiftMillis) {
  public SearchClock(long nowMillis, long deadlineMillis, long seed) {
    this(nowMillis, deadlineMillis, seed, 0);
  }

  public SearchClock shifted(long millis) {
    return new SearchClock(nowMillis, deadlineMillis + millis, seed, shiftMillis + millis);
  }

  /** As the coordinator made it, and so equal in all the messages of one search. */
  SearchClock original() {
    return shifted(-shiftMillis);
  }

  SearchEnvironment environment(NodeContext node, CachedFilters filters) {
    SearchBudget budget = node.budget(deadlineMillis, () -> node.cancellations().contains(this));
    return new SearchEnvironment(
        node.engine(), nowMillis, seed, node.cores(), budget, filters, Shortcuts.AUTOMATIC);
  }
}
