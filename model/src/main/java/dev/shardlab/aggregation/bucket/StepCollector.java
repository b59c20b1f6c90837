package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.ValueOrder;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Column;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/**
 * Puts each value into the bucket that {@link Steps} label it with. Buckets that overlap take
 * several layers of steps.
 */
final class StepCollector implements Collector<KeyedBuckets> {
  /** Turns values into what the steps cut, in place. */
  interface Measure {
    void apply(long[] values, int count);
  }

  private final ShardContext shard;
  private final Values values;
  private final @Nullable Measure measure;
  private final List<Steps> layers;
  private final BucketCollector buckets;
  private long[] labels = {};
  private int[] indices = {};

  /** Without a measure, the steps cut the values themselves. */
  StepCollector(
      ShardContext shard,
      Values values,
      @Nullable Measure measure,
      List<Steps> layers,
      BucketCollector buckets) {
    this.shard = shard;
    this.values = values;
    this.measure = measure;
    this.layers = layers;
    this.buckets = buckets;
  }

  /** Documents arrive in time order, so a block often lies in few steps, or unread in one. */
  @Override
  public void collect(Block block) {
    Column column = column(block.segment());
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    int span = block.greatestDoc() - block.leastDoc() + 1;
    if (column != null
        && column.isDense()
        && block.leastDoc() >= 0
        && span / Block.SIZE < block.count()) {
      least = values.fromColumn(block.segment(), column.minIn(block.leastDoc(), span));
      greatest = values.fromColumn(block.segment(), column.maxIn(block.leastDoc(), span));
    }
    boolean bounded = least <= greatest;
    Block rows = null;
    for (Steps steps : layers) {
      int first = bounded ? steps.stepOf(least) : 0;
      int last = bounded ? steps.stepOf(greatest) : steps.size() - 1;
      if (!bounded || first < last) {
        rows = rows == null ? read(block) : rows;
        addEach(rows, steps, first, last);
      } else if (steps.label(first) != Steps.NONE) {
        buckets.addAll(block, steps.label(first));
      }
    }
  }

  @Override
  public boolean collectSegment(int segment) {
    Column column = column(segment);
    ValueOrder order =
        column != null && !column.isMultiValued() && buckets.takesCounts(segment)
            ? ValueOrder.of(shard.segment(segment), column)
            : null;
    if (order == null) {
      return false;
    }
    for (Steps steps : layers) {
      int[] docCounts = new int[steps.size()];
      for (int rank = 0; rank < order.size(); ) {
        int step = steps.stepOf(values.fromColumn(segment, order.value(rank)));
        long last = steps.last(step);
        int end = order.rank(stored -> values.fromColumn(segment, stored) <= last);
        docCounts[step] = steps.label(step) == Steps.NONE ? 0 : end - rank;
        rank = end;
      }
      buckets.addCounts(segment, docCounts, steps::label);
    }
    return buckets.needsOnlyCounts(segment);
  }

  @Override
  public List<KeyedBuckets> partials(int[] owners) {
    return KeyedBuckets.of(buckets, owners);
  }

  /** A document's equal keys must be adjacent, for it to count once under each. */
  static void sortEachRow(Block rows, long[] keys) {
    if (!rows.mayRepeat()) {
      return;
    }
    int[] docs = rows.docs();
    int[] owners = rows.buckets();
    for (int start = 0, end = 1; end <= rows.count(); end++) {
      if (end == rows.count() || docs[end] != docs[start] || owners[end] != owners[start]) {
        Arrays.sort(keys, start, end);
        start = end;
      }
    }
  }

  private Block read(Block block) {
    Block rows = values.read(block);
    if (measure != null) {
      measure.apply(values.longs(), rows.count());
      sortEachRow(rows, values.longs());
    }
    return rows;
  }

  private void addEach(Block rows, Steps steps, int first, int last) {
    labels = ArrayUtil.growNoCopy(labels, rows.count());
    steps.label(values.longs(), rows.count(), first, last, labels);
    int count = steps.hasGaps() ? dropUnlabelled(rows.count()) : rows.count();
    if (count == rows.count()) {
      buckets.add(rows, labels);
    } else {
      buckets.add(rows, indices, labels, count);
    }
  }

  /** The segment's column, if the steps cut its values. */
  private @Nullable Column column(int segment) {
    return measure == null ? values.column(segment) : null;
  }

  private int dropUnlabelled(int count) {
    indices = ArrayUtil.growNoCopy(indices, count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      long label = labels[i];
      indices[kept] = i;
      labels[kept] = label;
      kept += (int) (~label >>> 63);
    }
    return kept;
  }
}
