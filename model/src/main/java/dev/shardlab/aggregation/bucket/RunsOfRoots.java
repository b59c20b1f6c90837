package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.query.DocBlocks;
import dev.shardlab.segment.Segment;
import org.apache.lucene.util.FixedBitSet;

/**
 * A shortcut of {@link Nested}: successive top-level documents in one bucket hold all the nested
 * ones between them, which can be listed without asking whose they are.
 */
final class RunsOfRoots {
  private final BucketCollector bucket;
  private final DocBlocks blocks = new DocBlocks();
  private final Block listed = new Block();
  private final Block owned = new Block();

  RunsOfRoots(BucketCollector bucket) {
    this.bucket = bucket;
  }

  /** Puts the block's {@code wanted} documents into the bucket, or says false if it is no run. */
  boolean handDown(Block block, Segment segment, FixedBitSet wanted) {
    FixedBitSet roots = segment.roots();
    if (roots == null || block.soleBucket() < 0 || block.count() == 0 || !isRun(block, roots)) {
      return false;
    }
    blocks.over(wanted, segment.firstOf(block.docs()[0]), block.docs()[block.count() - 1]);
    for (int count = blocks.next(); count > 0; count = blocks.next()) {
      listed.list(block.segment(), blocks.docs(), 0, count);
      owned.relabel(listed, block.soleBucket(), block.bucketLimit());
      bucket.addAll(owned, 0);
    }
    return true;
  }

  private static boolean isRun(Block block, FixedBitSet roots) {
    int[] docs = block.docs();
    for (int row = 0, from = docs[0]; row < block.count(); from = docs[row++] + 1) {
      if (from > docs[row] || roots.nextSetBit(from) != docs[row]) {
        return false;
      }
    }
    return true;
  }
}
