package dev.shardlab.aggregation;

import dev.shardlab.fielddata.DocSet;
import dev.shardlab.query.DocSets;
import dev.shardlab.query.MatchSet;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Hands a segment's matches to top-level collectors: at once to those that can take them so, and in
 * blocks to the others.
 */
public final class SegmentScanner {
  private final ShardContext shard;
  private final RowBlock block = new RowBlock();

  public SegmentScanner(ShardContext shard) {
    this.shard = shard;
  }

  public void collect(List<Collector<?>> collectors, MatchSet matches) {
    if (matches.count() == 0) {
      return;
    }
    List<Collector<?>> scanning = new ArrayList<>();
    for (Collector<?> collector : collectors) {
      if (collector.collectSegment(matches)) {
        shard.effort().add(collector.segmentUnit(matches), matches.count());
      } else {
        scanning.add(collector);
      }
    }
    if (scanning.isEmpty()) {
      return;
    }
    int[] listed = matches.list();
    if (listed == null) {
      scan(scanning, matches.segment(), matches.set());
      return;
    }
    for (int from = 0; from < listed.length; from += RowBlock.SIZE) {
      block.list(matches.segment(), listed, from, Math.min(RowBlock.SIZE, listed.length - from));
      deliver(scanning);
    }
  }

  /** A block that mostly matches is not joined with its neighbours, so that its summary applies. */
  private void scan(List<Collector<?>> collectors, int segment, @Nullable DocSet set) {
    int docCount = shard.reader().segment(segment).docCount();
    if (set == null) {
      for (int first = 0; first < docCount; first += RowBlock.SIZE) {
        block.span(segment, first, Math.min(RowBlock.SIZE, docCount - first));
        deliver(collectors);
      }
      return;
    }
    FixedBitSet docs = set.bits();
    int[] waiting = new int[Math.min(docCount, 2 * RowBlock.SIZE)];
    int count = 0;
    for (int first = set.first() / RowBlock.SIZE * RowBlock.SIZE;
        first < set.end();
        first += RowBlock.SIZE) {
      int end = Math.min(docCount, first + RowBlock.SIZE);
      boolean dense = end - first == RowBlock.SIZE && seemsDense(docs, first);
      if (!dense) {
        count = DocSets.append(docs, first, end, waiting, count);
      }
      if (count > 0 && (dense || count > RowBlock.SIZE / 2 || end >= set.end())) {
        block.list(segment, waiting, 0, count);
        deliver(collectors);
        count = 0;
      }
      if (dense) {
        block.mask(segment, first, docs);
        deliver(collectors);
      }
    }
  }

  /** Judges a block by its first and its last 64 documents. */
  private static boolean seemsDense(FixedBitSet docs, int first) {
    long[] words = docs.getBits();
    return Long.bitCount(words[first / Long.SIZE])
            + Long.bitCount(words[(first + RowBlock.SIZE) / Long.SIZE - 1])
        > Long.SIZE;
  }

  private void deliver(List<Collector<?>> collectors) {
    for (Collector<?> collector : collectors) {
      shard.budget().check();
      if (!collector.skips(block)) {
        shard.effort().add(collector.rowUnit(), block.count());
        collector.collect(block);
      }
    }
  }
}
