package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.LongArrayList;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.values.ValueType;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.ArrayUtil;

/** Collects a histogram: by a table of its buckets where that is small, or else value by value. */
final class GridCollector implements Collector<KeyedBuckets> {
  /** Finding where a bucket ends costs about as much as placing this many values by a table. */
  private static final int DOCS_PER_STEP = 64;

  /** And about as much as placing this many without one. */
  private static final int ROWS_PER_STEP = 4;

  private static final int SMALL_TABLE = 128;

  private final Values values;
  private final Grid grid;
  private final BucketCollector buckets;
  private int[] indices = {};

  private GridCollector(Values values, Grid grid, BucketCollector buckets) {
    this.values = values;
    this.grid = grid;
    this.buckets = buckets;
  }

  static Collector<KeyedBuckets> of(
      ShardContext shard, Values values, Grid grid, Aggregations children, int owners) {
    long docs = shard.snapshot().liveCount();
    if (values.type() != ValueType.RANGE
        && values.min() <= values.max()
        && paysForTable(grid.bucketsBetween(values.min(), values.max()), docs, shard)) {
      return tabled(shard, values, grid, children, owners, docs);
    }
    BucketCollector buckets =
        new BucketCollector(children, shard, owners, Long.MIN_VALUE, Long.MAX_VALUE);
    return values.type() == ValueType.RANGE
        ? new RangeFieldCollector(values, grid, buckets)
        : new GridCollector(values, grid, buckets);
  }

  @Override
  public void collect(Block block) {
    Block rows = values.read(block);
    long[] keys = values.longs();
    indices = ArrayUtil.growNoCopy(indices, rows.count());
    int count = 0;
    for (int i = 0; i < rows.count(); i++) {
      keys[count] = grid.key(keys[i]);
      if (grid.allows(keys[count])) {
        indices[count++] = i;
      }
    }
    buckets.add(rows, indices, keys, count);
  }

  @Override
  public List<KeyedBuckets> partials(int[] owners) {
    return KeyedBuckets.of(buckets, owners);
  }

  /** The table spans the whole shard, which a narrow query does not repay. */
  private static boolean paysForTable(double steps, long docs, ShardContext shard) {
    return steps <= Math.max(SMALL_TABLE, docs / DOCS_PER_STEP)
        && (steps <= Block.SIZE || steps <= (double) shard.expectedRows() / ROWS_PER_STEP);
  }

  /** Collects under each key's rank, so that bucket numbers are dense. */
  private static Collector<KeyedBuckets> tabled(
      ShardContext shard, Values values, Grid grid, Aggregations children, int owners, long docs) {
    LongArrayList starts = new LongArrayList();
    starts.add(values.min());
    for (long last = grid.lastAlike(values.min(), values.max());
        last < values.max();
        last = grid.lastAlike(last + 1, values.max())) {
      starts.add(last + 1);
    }
    long[] keys = new long[starts.size()];
    Arrays.setAll(keys, step -> grid.key(starts.get(step)));
    long[] ranked = keys.clone();
    Arrays.sort(ranked);
    int[] ranks = new int[keys.length];
    Arrays.setAll(
        ranks,
        step -> grid.allows(keys[step]) ? Arrays.binarySearch(ranked, keys[step]) : Steps.NONE);
    Steps steps = new Steps(starts.toArray(), ranks, values.max(), docs);
    return new MappedCollector<>(
        new StepCollector(
            shard,
            values,
            null,
            List.of(steps),
            new BucketCollector(children, shard, owners, 0, ranked.length - 1)),
        buckets -> buckets.rekey(rank -> ranked[(int) rank]));
  }
}
