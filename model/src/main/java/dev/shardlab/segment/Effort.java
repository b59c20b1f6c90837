package dev.shardlab.segment;

import java.util.EnumMap;
import java.util.Map;

/**
 * Counts the work of a search or of some writes, in the steps that a real engine would take. A
 * simulation turns these counts into time, which is how a cache or a setting shows its effect.
 * Confined to the thread that does the work.
 */
@SuppressWarnings("EnumOrdinal") // The array never leaves this class, and a map would box.
public final class Effort {
  public enum Unit {
    /** Requests that a coordinator took and answered. */
    REQUESTS,
    /** Parts of a search that the request cache answered. */
    CACHE_HITS,
    /** Parts of a search that were sent again, to another copy. */
    FAILOVERS,
    /** Queries and fetches that a shard carried out. */
    SHARD_READS,
    /** Segments that a search visited. */
    SEGMENTS,
    /** Matches of the filters that the query cache did not hold. */
    POSTINGS,
    /** Documents that got a score of their own. */
    SCORED,
    /** Documents offered to the sort of the hits. */
    RANKED,
    /** Documents given to an aggregation, once for each aggregation at any depth. */
    COLLECTED,
    /** The same, where a real engine would take a whole segment's counts without a scan. */
    SUMMARISED,
    /** Values put into a sketch of distinct values. */
    SKETCHED,
    /** Values put into a sketch of percentiles. */
    DIGESTED,
    /** Runs of a script. */
    SCRIPTED,
    /** Documents recorded and replayed, for deferred sub-aggregations. */
    REPLAYED,
    /** Buckets that got a document. */
    BUCKETS,
    /** Buckets that the shard returned. */
    RETURNED,
    /** Terms merged into global ordinals. */
    ORDINALS,
    /** Hits loaded from their source. */
    FETCHED,
    /** Parts of a bulk that a shard carried out. */
    BATCHES,
    /** Documents written or deleted. */
    INDEXED,
    /** Segments made from the write buffer. */
    FLUSHES,
    /** Documents copied by a merge. */
    MERGED,
    /** Documents put into the order of {@code index.sort}. */
    SORTED
  }

  private static final Unit[] UNITS = Unit.values();

  private final long[] counts = new long[UNITS.length];

  /** Call it for a block or a segment, not for each document. */
  public void add(Unit unit, long count) {
    counts[unit.ordinal()] += count;
  }

  public long of(Unit unit) {
    return counts[unit.ordinal()];
  }

  /** The units that have been counted, in order. */
  public Map<Unit, Long> counts() {
    Map<Unit, Long> counted = new EnumMap<>(Unit.class);
    for (Unit unit : UNITS) {
      if (of(unit) != 0) {
        counted.put(unit, of(unit));
      }
    }
    return counted;
  }
}
