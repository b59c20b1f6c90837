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

  @Override
  public void collect(Block block) {
    if (addWhole(block)) {
      return;
    }
    Block rows = values.read(block);
    if (measure != null) {
      measure.apply(values.longs(), rows.count());
      sortEachRow(rows, values.longs());
    }
    labels = ArrayUtil.growNoCopy(labels, rows.count());
    for (Steps steps : layers) {
      steps.label(values.longs(), rows.count(), labels);
      int count = steps.hasGaps() ? dropUnlabelled(rows.count()) : rows.count();
      if (count == rows.count()) {
        buckets.add(rows, labels);
      } else {
        buckets.add(rows, indices, labels, count);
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

  /** Documents arrive in time order, so a whole block often lies in one step, unread. */
  private boolean addWhole(Block block) {
    Column column = column(block.segment());
    if (layers.size() != 1 || column == null || !column.isDense() || block.leastDoc() < 0) {
      return false;
    }
    int span = block.greatestDoc() - block.leastDoc() + 1;
    Steps steps = layers.get(0);
    int step =
        steps.stepOf(values.fromColumn(block.segment(), column.minIn(block.leastDoc(), span)));
    if (values.fromColumn(block.segment(), column.maxIn(block.leastDoc(), span))
        > steps.last(step)) {
      return false;
    }
    if (steps.label(step) != Steps.NONE) {
      buckets.addAll(block, steps.label(step));
    }
    return true;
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
