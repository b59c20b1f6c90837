package dev.shardlab.query;

import dev.shardlab.fielddata.DocSet;
import java.util.List;
import java.util.Map;

/**
 * What one search did with the query cache.
 *
 * @param used the filters to add to the shard's history
 * @param misses the reasons as far as a search can tell: only the cache knows what it has dropped
 * @param computed the doc sets that were used often enough to be cached
 */
public record FilterReport(
    List<Plan> used,
    List<CachedFilters.Key> hits,
    Map<CachedFilters.Key, MissReason> misses,
    Map<CachedFilters.Key, DocSet> computed) {
  static final FilterReport NONE = new FilterReport(List.of(), List.of(), Map.of(), Map.of());
}
