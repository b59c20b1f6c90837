package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.ValueOrder;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Column;
import dev.shardlab.query.DocBits;
import dev.shardlab.query.DocBlocks;
import dev.shardlab.query.ShardContext;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IntsRef;
import org.jspecify.annotations.Nullable;

/**
 * The shortcut for a segment that matches whole, or nearly. Its terms' counts come from the column,
 * less those of the documents left out. After the cut the children get the survivors' documents
 * from the column's {@link ValueOrder}.
 *
 * @param survivors how many terms the cut will keep at most
 */
record WholeSegments(ShardContext shard, Values values, BucketCollector buckets, int survivors) {
  /** Looking up a term's documents costs about as much as scanning this many. */
  private static final int ROWS_A_LOOK_UP = 64;

  /** As {@link dev.shardlab.aggregation.Sink#collectMost}, where null stands for all documents. */
  boolean collect(int segment, @Nullable FixedBitSet docs) {
    Values own = values.withoutStandIn();
    Column column = own.column(segment);
    if (column == null || !buckets.takesCounts(segment) || (docs != null && !canTakeBack(column))) {
      return false;
    }
    int[] docCounts = column.docCounts();
    if (docCounts == null) {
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
    long takenBack = docs == null ? 0 : takeBack(segment, docs);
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
          docs,
          (long) order.size() + gapCount - takenBack,
          term ->
              gapCount > 0 && term == values.standIn()
                  ? list(gaps, gapCount)
                  : order.docs(
                      order.rank(stored -> own.fromColumn(segment, stored) < term),
                      order.rank(stored -> own.fromColumn(segment, stored) <= term)));
    }
    return order != null;
  }

  /** A document may repeat a number, which was counted once. Many terms would eat up the gain. */
  private boolean canTakeBack(Column column) {
    return buckets.listsKeysInOrder()
        && (!column.isMultiValued() || values.encoding().hasDictionary())
        && column.max() - column.min() < column.valueCount() / 2;
  }

  /** Uncounts the documents outside the set, and returns how many terms they have. */
  private long takeBack(int segment, FixedBitSet docs) {
    FixedBitSet others = docs.clone();
    others.flip(0, shard.segment(segment).docCount());
    DocBlocks listed = new DocBlocks().over(others, 0, shard.segment(segment).docCount());
    Block block = new Block();
    long terms = 0;
    for (int count = listed.next(); count > 0; count = listed.next()) {
      shard.checkDeadline();
      block.list(segment, listed.docs(), 0, count);
      int found = values.read(block).count();
      buckets.takeBack(values.longs(), found);
      terms += found;
    }
    return terms;
  }

  private static IntsRef list(FixedBitSet docs, int count) {
    int[] listed = new int[count];
    return new IntsRef(listed, 0, DocBits.append(docs, 0, docs.length(), listed, 0));
  }
}
