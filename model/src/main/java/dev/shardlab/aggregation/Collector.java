package dev.shardlab.aggregation;

import dev.shardlab.aggregation.result.Result;
import dev.shardlab.query.MatchSet;
import dev.shardlab.segment.Effort;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** One aggregation's state on one shard, for every bucket above it. Confined to one search. */
public interface Collector<P> {
  /** Adds each of the block's documents to its bucket. The block is reused after the call. */
  void collect(RowBlock block);

  /**
   * The partials of these distinct buckets, in the same order. Called once, after all collection. A
   * bucket may never have been in a block, and may lie past every block's limit.
   */
  List<P> partials(int[] buckets);

  /**
   * Each bucket's value for a parent that orders by it, as the finished result would give it.
   * Called after all collection and before {@link #partials}.
   *
   * @param path what follows this aggregation's name: nothing for {@code price}, {@code [max]} for
   *     {@code price.max}, {@code [price, max]} for {@code cheap>price.max}
   */
  default IntToDoubleFunction sortValues(List<String> path) {
    throw Result.invalidOrder(
        "buckets can only be sorted on a metric, or on a path of single-bucket aggregations");
  }

  /** What a simulation charges for each document that it is given. */
  default Effort.Unit rowUnit() {
    return Effort.Unit.COLLECTED;
  }

  /** Whether the engines, too, can tell without reading a block that it would change nothing. */
  default boolean skips(RowBlock block) {
    return false;
  }

  /**
   * For a {@link ShortcutCollector} at the top of a request: adds a segment's matches to bucket 0
   * without a scan, or returns false to be given their blocks.
   */
  default boolean collectSegment(MatchSet matches) {
    return false;
  }

  /** The {@link #rowUnit} for such a segment, which a real engine mostly scans all the same. */
  default Effort.Unit segmentUnit(MatchSet matches) {
    return rowUnit();
  }
}
