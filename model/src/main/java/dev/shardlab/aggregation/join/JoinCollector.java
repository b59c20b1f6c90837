package dev.shardlab.aggregation.join;

import com.carrotsearch.hppc.LongHashSet;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.bucket.KeyedBuckets;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.join.Join;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Notes each bucket's families, and collects their members once it has seen every segment. */
final class JoinCollector implements Collector<KeyedBuckets> {
  /** A slot of the hash set while it grows, and one of the sorted copy. */
  private static final int BYTES_PER_PAIR = 48;

  private final @Nullable Join join;
  private final ShardContext shard;
  private final Collector<KeyedBuckets> relatives;

  /** A family in the upper half, and a bucket in the lower. */
  private final LongHashSet pairs = new LongHashSet();

  private int bucketLimit;
  private long reserved;

  /** Without a {@code join} the relation is unmapped, and the buckets stay empty. */
  JoinCollector(@Nullable Join join, ShardContext shard, Collector<KeyedBuckets> relatives) {
    this.join = join;
    this.shard = shard;
    this.relatives = relatives;
  }

  @Override
  public void collect(RowBlock block) {
    if (join == null) {
      return;
    }
    IntUnaryOperator families = join.familiesOfSources(block.segment());
    int[] docs = block.docs();
    int[] buckets = block.buckets();
    for (int row = 0; row < block.count(); row++) {
      long family = families.applyAsInt(docs[row]);
      if (family >= 0) {
        pairs.add(family << Integer.SIZE | buckets[row]);
      }
    }
    bucketLimit = Math.max(bucketLimit, block.bucketLimit());
    if (pairs.size() > reserved) {
      shard.budget().reserve((long) pairs.size() * BYTES_PER_PAIR);
      reserved = 2L * pairs.size();
    }
  }

  @Override
  public List<KeyedBuckets> partials(int[] buckets) {
    collectRelatives();
    return relatives.partials(buckets);
  }

  @Override
  public IntToDoubleFunction sortValues(List<String> path) {
    collectRelatives();
    return relatives.sortValues(path);
  }

  private void collectRelatives() {
    if (join == null || pairs.isEmpty()) {
      return;
    }
    long[] sorted = pairs.toArray();
    pairs.release();
    Arrays.sort(sorted);
    RowBlock rows = new RowBlock();
    for (int segment = 0; segment < shard.reader().segmentCount(); segment++) {
      rows.clear(segment, bucketLimit);
      join.forEachTarget(
          segment,
          (doc, family) -> {
            int found = Arrays.binarySearch(sorted, (long) family << Integer.SIZE);
            for (int at = found < 0 ? ~found : found;
                at < sorted.length && sorted[at] >> Integer.SIZE == family;
                at++) {
              rows.add(doc, (int) sorted[at]);
            }
            if (rows.count() >= RowBlock.SIZE) {
              flush(rows);
            }
          });
      flush(rows);
    }
  }

  private void flush(RowBlock rows) {
    if (rows.count() > 0) {
      relatives.collect(rows);
      rows.clear(rows.segment(), bucketLimit);
    }
  }
}
