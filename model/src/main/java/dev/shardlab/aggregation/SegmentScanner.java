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

  /** A block that matches whole is not joined with its neighbours, so that its summary applies. */
  private void scan(List<Collector<?>> collectors, int segment, @Nullable DocSet set) {
    FixedBitSet docs = set == null ? null : set.bits();
    int docCount = shard.reader().segment(segment).docCount();
    int last = set == null ? docCount : set.end();
    int[] waiting = new int[docs == null ? 0 : Math.min(docCount, 2 * RowBlock.SIZE)];
    int count = 0;
    for (int first = set == null ? 0 : set.first() / RowBlock.SIZE * RowBlock.SIZE;
        first < last;
        first += RowBlock.SIZE) {
      int end = Math.min(docCount, first + RowBlock.SIZE);
      boolean whole = docs == null || DocSets.hasAll(docs, first, end);
      if (docs != null && !whole) {
        count = DocSets.append(docs, first, end, waiting, count);
      }
      if (count > 0 && (whole || count > RowBlock.SIZE / 2 || end >= last)) {
        block.list(segment, waiting, 0, count);
        deliver(collectors);
        count = 0;
      }
      if (whole) {
        block.span(segment, first, end - first);
        deliver(collectors);
      }
    }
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
