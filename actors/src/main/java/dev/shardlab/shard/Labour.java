package dev.shardlab.shard;

import java.util.Map;

/** What one step did, in the units that the cost model prices. */
public record Labour(Activity activity, Map<Unit, Long> counts) {
  public enum Activity {
    SEARCH,
    WRITE
  }

  public enum Unit {
    /** A request taken and answered by a coordinator. */
    REQUEST,
    /** A shard's part of a search, answered by the request cache. */
    CACHE_HIT,
    /** A shard's part of a search or a fetch, computed. */
    SHARD_SEARCH,
    SEGMENT,
    /** A document found by a filter that the query cache did not hold. */
    FILTERED,
    SCORED,
    /** A document offered to a sort. */
    RANKED,
    /** A document given to one aggregation. */
    COLLECTED,
    /** A document given to a percentiles or cardinality sketch. */
    SKETCHED,
    SCRIPTED,
    /** A bucket filled on a shard. */
    BUCKET,
    /** A bucket that a shard returns, and that is then reduced and written out. */
    RETURNED,
    /** A term merged into global ordinals. */
    ORDINAL,
    FETCHED,
    WRITE_BATCH,
    INDEXED,
    /** A segment written by a refresh. */
    FLUSH,
    MERGED,
    /** A document put into the order of an index sort. */
    SORTED
  }

  public static Labour request() {
    return new Labour(Activity.SEARCH, Map.of(Unit.REQUEST, 1L));
  }

  public static Labour cacheHit() {
    return new Labour(Activity.SEARCH, Map.of(Unit.CACHE_HIT, 1L));
  }

  static Labour reading(Unit unit, long count) {
    return new Labour(Activity.SEARCH, Map.of(Unit.SHARD_SEARCH, 1L, unit, count));
  }
}
