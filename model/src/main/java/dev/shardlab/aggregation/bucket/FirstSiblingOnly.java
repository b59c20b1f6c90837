package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.LongIntHashMap;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * OpenSearch's fault in a {@code nested} that starts again from the top. It can pass over a
 * top-level document's children only once, so they go to the buckets of the first nested document
 * that asks.
 */
final class FirstSiblingOnly<P> implements Collector<P> {
  private final Collector<P> nested;
  private final ShardContext shard;
  private final List<RowBlock> recorded = new ArrayList<>();

  /**
   * By segment and top-level document. Rows come bucket by bucket, so it is known only at the end.
   */
  private final LongIntHashMap firstSiblings = new LongIntHashMap();

  FirstSiblingOnly(Collector<P> nested, ShardContext shard) {
    this.nested = nested;
    this.shard = shard;
  }

  @Override
  public void collect(RowBlock block) {
    recorded.add(block.copy());
    int[] docs = block.docs();
    for (int row = 0; row < block.count(); row++) {
      long root = rootOf(block, row);
      firstSiblings.put(root, Math.min(docs[row], firstSiblings.getOrDefault(root, docs[row])));
    }
  }

  @Override
  public List<P> partials(int[] buckets) {
    replay();
    return nested.partials(buckets);
  }

  @Override
  public IntToDoubleFunction sortValues(List<String> path) {
    replay();
    return nested.sortValues(path);
  }

  private void replay() {
    RowBlock kept = new RowBlock();
    for (RowBlock block : recorded) {
      shard.budget().check();
      int[] rows =
          IntStream.range(0, block.count())
              .filter(row -> firstSiblings.get(rootOf(block, row)) == block.docs()[row])
              .toArray();
      if (rows.length > 0) {
        kept.select(block, rows, rows.length);
        nested.collect(kept);
      }
    }
    recorded.clear();
  }

  private long rootOf(RowBlock block, int row) {
    return (long) block.segment() << Integer.SIZE
        | shard.reader().segment(block.segment()).rootOf(block.docs()[row]);
  }
}
