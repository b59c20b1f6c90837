package dev.shardlab.shard;

import dev.shardlab.query.CachedFilters;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.query.Watch;

/**
 * The time and chance of one search, which are the same on every shard. They also identify it.
 *
 * @param nowMillis what {@code now} means in date math
 * @param deadlineMillis when the shards give up
 */
public record SearchClock(long nowMillis, long deadlineMillis, long seed) {
  SearchEnvironment environment(NodeProfile node, CachedFilters filters) {
    Watch watch = node.watch(deadlineMillis, () -> node.cancellations().contains(this));
    return new SearchEnvironment(node.engine(), nowMillis, seed, node.cores(), watch, filters);
  }
}
