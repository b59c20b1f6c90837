package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.IntArrayList;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.BucketNumbering;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.field.ValueType;
import dev.shardlab.query.ShardContext;

/** Collects a histogram by rounding each value. */
final class HistogramCollector {
  private HistogramCollector() {}

  static Collector<KeyedBuckets> of(
      ShardContext shard, Values values, Intervals intervals, Aggregations children, int owners) {
    boolean ofRanges = values.type() == ValueType.RANGE;
    if (!ofRanges && HistogramTable.suits(shard, values, intervals)) {
      return HistogramTable.collector(shard, values, intervals, children, owners);
    }
    BucketCollector buckets =
        new BucketCollector(children, shard, owners, Long.MIN_VALUE, Long.MAX_VALUE)
            .numbered(BucketNumbering.BUILT_AS_FILLED);
    if (ofRanges) {
      return KeyedBuckets.collector(
          buckets, new RangeFieldCollector(values, intervals, buckets)::collect);
    }
    IntArrayList allowed = new IntArrayList();
    return KeyedBuckets.collector(
        buckets,
        block -> {
          RowBlock rows = values.read(block);
          long[] keys = values.longs();
          allowed.elementsCount = 0;
          for (int i = 0; i < rows.count(); i++) {
            keys[allowed.size()] = intervals.key(keys[i]);
            if (intervals.allows(keys[allowed.size()])) {
              allowed.add(i);
            }
          }
          buckets.add(rows, allowed.buffer, keys, allowed.size());
        });
  }
}
