package dev.shardlab.aggregation;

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
    if (docs != null && docs.cardinality() < docCount) {
      feedSome(collectors, segment, docs.getBits());
      return;
    }
    List<Sink> scanning = new ArrayList<>();
    for (Sink collector : collectors) {
      if (collector.collectSegment(segment)) {
        shard.effort().add(collector.wholeSegmentUnit(segment), docCount);
      } else {
        scanning.add(collector);
      }
    }
    for (int first = 0; first < docCount && !scanning.isEmpty(); first += Block.SIZE) {
      block.span(segment, first, Math.min(Block.SIZE, docCount - first));
      deliver(scanning);
    }
  }

  private void feedSome(List<? extends Sink> collectors, int segment, long[] words) {
    int[] docs = new int[Block.SIZE];
    int word = 0;
    while (word < words.length) {
      int full = 0;
      while (full < Block.SIZE / Long.SIZE
          && word + full < words.length
          && words[word + full] == -1) {
        full++;
      }
      if (full == Block.SIZE / Long.SIZE) {
        block.span(segment, word * Long.SIZE, Block.SIZE);
        word += full;
        deliver(collectors);
        continue;
      }
      int count = 0;
      for (; word < words.length && count <= Block.SIZE - Long.SIZE; word++) {
        for (long bits = words[word]; bits != 0; bits &= bits - 1) {
          docs[count++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
        }
      }
      if (count > 0) {
        block.list(segment, docs, count);
        deliver(collectors);
      }
    }
  }

  private void deliver(List<? extends Sink> collectors) {
    for (Sink collector : collectors) {
      shard.checkDeadline();
      if (!collector.skips(block)) {
        shard.effort().add(collector.rowUnit(), block.count());
        collector.collect(block);
      }
    }
  }
}
