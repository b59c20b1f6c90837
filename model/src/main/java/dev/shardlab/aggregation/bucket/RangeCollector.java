package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.values.Values;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/**
 * Puts each value into the bucket of its range. Ranges that overlap are in different {@link
 * RangeTable}s.
 */
final class RangeCollector implements Collector<KeyedBuckets> {
  /** Turns values into what the ranges are of, such as points into distances, in place. */
  interface Measure {
    void apply(long[] values, int count);
  }

  final Values values;
  private final @Nullable Measure measure;
  final List<RangeTable> layers;
  final BucketCollector buckets;
  private long[] labels = {};
  private int[] indices = {};

  private RangeCollector(
      Values values, @Nullable Measure measure, List<RangeTable> layers, BucketCollector buckets) {
    this.values = values;
    this.measure = measure;
    this.layers = layers;
    this.buckets = buckets;
  }

  /** Without a measure, the ranges are of the values themselves. */
  static Collector<KeyedBuckets> of(
      Values values, @Nullable Measure measure, List<RangeTable> layers, BucketCollector buckets) {
    RangeCollector plain = new RangeCollector(values, measure, layers, buckets);
    return measure != null ? plain : new SegmentRangeCounts(new BlockBuckets(plain), plain);
  }

  @Override
  public void collect(RowBlock block) {
    collect(block, RangeTable.NONE);
  }

  /** Given a range of the only layer, {@code near}, the values lie in it or in the next. */
  void collect(RowBlock block, int near) {
    RowBlock rows = values.read(block);
    if (measure != null) {
      measure.apply(values.longs(), rows.count());
      sortEachRow(rows, values.longs());
    }
    labels = ArrayUtil.growNoCopy(labels, rows.count());
    for (RangeTable ranges : layers) {
      if (near == RangeTable.NONE) {
        ranges.label(values.longs(), rows.count(), labels);
      } else {
        ranges.labelAmong(near, 2, values.longs(), rows.count(), labels);
      }
      int count = ranges.hasGaps() ? dropUnlabelled(rows.count()) : rows.count();
      if (count == rows.count()) {
        buckets.add(rows, labels);
      } else {
        buckets.add(rows, indices, labels, count);
      }
    }
  }

  @Override
  public List<KeyedBuckets> partials(int[] owners) {
    return KeyedBuckets.of(buckets, owners);
  }

  /** A document's equal keys must be adjacent, for it to count once under each. */
  static void sortEachRow(RowBlock rows, long[] keys) {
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
