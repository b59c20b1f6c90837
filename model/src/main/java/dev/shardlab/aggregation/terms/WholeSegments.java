package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.ValueOrder;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Column;
import dev.shardlab.query.DocBits;
import dev.shardlab.query.ShardContext;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IntsRef;

/**
 * The shortcut for a segment that matches whole. Its terms' counts come from the column, and after
 * the cut the children get the survivors' documents from the column's {@link ValueOrder}.
 *
 * @param survivors how many terms the cut will keep at most
 */
record WholeSegments(ShardContext shard, Values values, BucketCollector buckets, int survivors) {
  /** Looking up a term's documents costs about as much as scanning this many. */
  private static final int ROWS_A_LOOK_UP = 64;

  /** As {@link dev.shardlab.aggregation.Sink#collectSegment}. */
  boolean collect(int segment) {
    Values own = values.withoutStandIn();
    Column column = own.column(segment);
    int[] docCounts = column == null ? null : column.docCounts();
    if (column == null || docCounts == null || !buckets.takesCounts(segment)) {
      return false;
    }
    long min = column.min();
    long first = own.fromColumn(segment, min);
    if (own.fromColumn(segment, column.max()) - first == column.max() - min) {
      buckets.addCounts(segment, docCounts, first);
    } else {
      buckets.addCounts(segment, docCounts, offset -> own.fromColumn(segment, min + offset));
    }
    FixedBitSet gaps = own.equals(values) ? new FixedBitSet(0) : own.gaps(segment);
    int gapCount = gaps.cardinality();
    buckets.addCounts(segment, new int[] {gapCount}, only -> values.standIn());
    if (buckets.needsOnlyCounts(segment)) {
      return true;
    }
    ValueOrder order =
        buckets.canPostpone()
                && Math.min(survivors, docCounts.length) <= column.valueCount() / ROWS_A_LOOK_UP
            ? ValueOrder.of(shard.segment(segment), column)
            : null;
    if (order != null) {
      buckets.postpone(
          segment,
          (long) order.size() + gapCount,
          term ->
              gapCount > 0 && term == values.standIn()
                  ? list(gaps, gapCount)
                  : order.docs(
                      order.rank(stored -> own.fromColumn(segment, stored) < term),
                      order.rank(stored -> own.fromColumn(segment, stored) <= term)));
    }
    return order != null;
  }

  private static IntsRef list(FixedBitSet docs, int count) {
    int[] listed = new int[count];
    return new IntsRef(listed, 0, DocBits.append(docs, 0, docs.length(), listed, 0));
  }
}
