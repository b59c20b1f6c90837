package dev.shardlab.search;

import dev.shardlab.aggregation.Partials;
import dev.shardlab.hits.sort.RankedDoc;
import dev.shardlab.hits.sort.ShardExtreme;
import dev.shardlab.hits.suggest.SuggestEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one shard found. Immutable, since the request cache keeps it.
 *
 * @param maxScore NaN if there is none to show
 * @param extreme the shard's first value under the first sort key, where that decides ties
 * @param partials null if the shard ran out of time
 * @param terminatedEarly whether {@code terminate_after} left documents out
 */
public record ShardResult(
    Paging.ShardName shard,
    long total,
    float maxScore,
    List<RankedDoc> ranked,
    @Nullable ShardExtreme extreme,
    @Nullable Partials partials,
    List<List<SuggestEntry>> suggestions,
    boolean terminatedEarly) {

  public boolean timedOut() {
    return partials == null;
  }

  /**
   * False also if the search has no aggregations, or their partials have gone into another result.
   */
  public boolean hasPartials() {
    return partials != null && !partials.values().isEmpty();
  }

  public ShardResult withPartials(Partials others) {
    return new ShardResult(
        shard, total, maxScore, ranked, extreme, others, suggestions, terminatedEarly);
  }
}
