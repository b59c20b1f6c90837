package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.values.ValueType;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.query.ShardContext;
import java.util.List;
import org.apache.lucene.util.ArrayUtil;

/** Collects a histogram by rounding each value. */
final class HistogramCollector implements Collector<KeyedBuckets> {

  private final Values values;
  private final Intervals intervals;
  private final BucketCollector buckets;
  private int[] indices = {};

  private HistogramCollector(Values values, Intervals intervals, BucketCollector buckets) {
    this.values = values;
    this.intervals = intervals;
    this.buckets = buckets;
  }

  static Collector<KeyedBuckets> of(
      ShardContext shard, Values values, Intervals intervals, Aggregations children, int owners) {
    if (HistogramTable.suits(shard, values, intervals)) {
      return HistogramTable.collector(shard, values, intervals, children, owners);
    }
    BucketCollector buckets =
        new BucketCollector(children, shard, owners, Long.MIN_VALUE, Long.MAX_VALUE);
    return values.type() == ValueType.RANGE
        ? new RangeFieldCollector(values, intervals, buckets)
        : new HistogramCollector(values, intervals, buckets);
  }

  @Override
  public void collect(Block block) {
    Block rows = values.read(block);
    long[] keys = values.longs();
    indices = ArrayUtil.growNoCopy(indices, rows.count());
    int count = 0;
    for (int i = 0; i < rows.count(); i++) {
      keys[count] = intervals.key(keys[i]);
      if (intervals.allows(keys[count])) {
        indices[count++] = i;
      }
    }
    buckets.add(rows, indices, keys, count);
  }

  @Override
  public List<KeyedBuckets> partials(int[] owners) {
    return KeyedBuckets.of(buckets, owners);
  }
}
