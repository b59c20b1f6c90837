package dev.shardlab.aggregation;

import dev.shardlab.query.DocBits;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Cuts a set of documents into blocks for collectors, all in bucket 0. */
public final class Feeder {
  private final ShardContext shard;
  private final Block block = new Block();

  public Feeder(ShardContext shard) {
    this.shard = shard;
  }

  /** Feeds a segment's {@code docs}, or all its documents if that is null. */
  public void feed(List<? extends Sink> collectors, int segment, @Nullable FixedBitSet docs) {
    int docCount = shard.segment(segment).docCount();
    int matches = docs == null ? docCount : DocBits.count(docs);
    FixedBitSet some = matches == docCount ? null : docs;
    List<Sink> scanning = new ArrayList<>();
    for (Sink collector : collectors) {
      if (some == null && collector.collectSegment(segment)) {
        shard.effort().add(collector.wholeSegmentUnit(segment), matches);
      } else if (some != null
          && matches >= docCount - docCount / 4
          && collector.collectMost(segment, some)) {
        shard.effort().add(collector.rowUnit(), matches);
      } else {
        scanning.add(collector);
      }
    }
    if (matches > 0 && !scanning.isEmpty()) {
      scan(scanning, segment, some, docCount);
    }
  }

  /** A stretch that matches whole is a block of its own, since columns know its totals. */
  private void scan(List<Sink> collectors, int segment, @Nullable FixedBitSet docs, int docCount) {
    int[] waiting = new int[docs == null ? 0 : Math.min(docCount, 2 * Block.SIZE)];
    int count = 0;
    for (int first = 0; first < docCount; first += Block.SIZE) {
      int end = Math.min(docCount, first + Block.SIZE);
      boolean whole = docs == null || DocBits.hasAll(docs, first, end);
      if (docs != null && !whole) {
        count = DocBits.append(docs, first, end, waiting, count);
      }
      if (count > 0 && (whole || count > Block.SIZE / 2 || end == docCount)) {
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

  private void deliver(List<Sink> collectors) {
    for (Sink collector : collectors) {
      shard.checkDeadline();
      if (!collector.skips(block)) {
        shard.effort().add(collector.rowUnit(), block.count());
        collector.collect(block);
      }
    }
  }
}
