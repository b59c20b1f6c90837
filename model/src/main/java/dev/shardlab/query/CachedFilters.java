package dev.shardlab.query;

import dev.shardlab.fielddata.DocSet;
import dev.shardlab.segment.Segment;
import java.util.Map;

/**
 * What the query cache holds for a shard, as one search is given it.
 *
 * @param uses how often each filter occurs in the shard's recent history
 * @param smallestSegment the fewest documents that a segment must have to be cached
 */
public record CachedFilters(Map<Key, DocSet> sets, Map<Plan, Integer> uses, int smallestSegment) {

  public static final CachedFilters NONE = new CachedFilters(Map.of(), Map.of(), Integer.MAX_VALUE);

  public record Key(Plan filter, Segment segment) {}
}
