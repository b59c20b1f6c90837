package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.LongArrayList;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.BucketNumbering;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;
import java.util.List;

/** {@link Shortcut#HISTOGRAM_TABLE}: collects a histogram as the ranges of its buckets. */
final class HistogramTable {
  private HistogramTable() {}

  /** The table spans the whole shard, which a narrow query does not repay. */
  static boolean suits(ShardContext shard, Values values, Intervals intervals) {
    if (values.min() > values.max()) {
      return false;
    }
    double buckets = intervals.bucketsBetween(values.min(), values.max());
    long docs = shard.reader().snapshot().liveCount();
    return buckets
            <= Math.max(Shortcuts.SMALL_HISTOGRAM_TABLE, docs / Shortcuts.DOCS_PER_HISTOGRAM_BUCKET)
        && shard
            .shortcuts()
            .take(
                Shortcut.HISTOGRAM_TABLE,
                buckets
                    <= Math.max(
                        RowBlock.SIZE,
                        shard.matchCount() / Shortcuts.MATCHES_PER_HISTOGRAM_BUCKET));
  }

  /** Collects under each key's rank, so that bucket numbers are dense. */
  static Collector<KeyedBuckets> collector(
      ShardContext shard, Values values, Intervals intervals, Aggregations children, int owners) {
    LongArrayList starts = LongArrayList.from(values.min());
    for (long last = intervals.lastAlike(values.min(), values.max());
        last < values.max();
        last = intervals.lastAlike(last + 1, values.max())) {
      starts.add(last + 1);
    }
    long[] keys = new long[starts.size()];
    Arrays.setAll(keys, range -> intervals.key(starts.get(range)));
    long[] ranked = keys.clone();
    Arrays.sort(ranked);
    int[] ranks = new int[keys.length];
    Arrays.setAll(
        ranks,
        range ->
            intervals.allows(keys[range])
                ? Arrays.binarySearch(ranked, keys[range])
                : RangeTable.NONE);
    RangeTable table =
        new RangeTable(
            starts.toArray(),
            ranks,
            values.max(),
            Math.min(shard.matchCount(), shard.reader().snapshot().liveCount()));
    return new MappedCollector<>(
        RangeCollector.of(
            values,
            null,
            List.of(table),
            new BucketCollector(children, shard, owners, 0, ranked.length - 1)
                .numbered(BucketNumbering.BUILT_AS_FILLED)),
        buckets -> buckets.rekey(rank -> ranked[(int) rank]));
  }
}
