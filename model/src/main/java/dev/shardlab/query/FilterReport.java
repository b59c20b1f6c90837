package dev.shardlab.query;

import java.util.List;
import java.util.Map;
import org.apache.lucene.util.FixedBitSet;

/**
 * What one search did with the query cache.
 *
 * @param used the filters to add to the shard's history
 * @param computed the doc sets that have earned a place
 */
public record FilterReport(
    List<Plan> used,
    List<CachedFilters.Key> hits,
    Map<CachedFilters.Key, Miss> misses,
    Map<CachedFilters.Key, FixedBitSet> computed) {

  public enum Miss {
    /** The engines do not look such a segment up, so their statistics count no miss. */
    SEGMENT_TOO_SMALL,
    /** The filter is too cheap to cache, such as a single term, or it runs a script. */
    NEVER_CACHED,
    FIRST_SIGHT,
    TOO_FEW_USES,
    /** The filter has earned a place, and has none for this segment yet. */
    NOT_HELD
  }
}
