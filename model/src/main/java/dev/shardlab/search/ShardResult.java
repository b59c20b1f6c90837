package dev.shardlab.search;

import dev.shardlab.aggregation.Partials;
import dev.shardlab.hits.sort.Ranked;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one shard found. Immutable, since the request cache keeps it.
 *
 * @param maxScore NaN if there is none to show
 * @param partials null if the shard ran out of time
 * @param terminatedEarly whether {@code terminate_after} left documents out
 */
public record ShardResult(
    Paging.ShardName shard,
    long total,
    float maxScore,
    List<Ranked> ranked,
    @Nullable Partials partials,
    boolean terminatedEarly) {

  public boolean timedOut() {
    return partials == null;
  }
}
