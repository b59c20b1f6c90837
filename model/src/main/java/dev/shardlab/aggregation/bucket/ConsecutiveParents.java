package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.query.DocBlocks;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Segment;
import java.util.function.Consumer;
import org.apache.lucene.util.FixedBitSet;

/**
 * {@link Shortcut#CONSECUTIVE_PARENTS}: consecutive top-level documents in one bucket hold all the
 * nested documents between them, so those can be listed without finding their parents.
 */
final class ConsecutiveParents implements Consumer<RowBlock> {
  private final Consumer<RowBlock> plain;
  private final ShardContext shard;
  private final String path;
  private final BucketCollector bucket;
  private final DocBlocks blocks = new DocBlocks();
  private final RowBlock listed = new RowBlock();
  private final RowBlock owned = new RowBlock();

  ConsecutiveParents(
      Consumer<RowBlock> plain, ShardContext shard, String path, BucketCollector bucket) {
    this.plain = plain;
    this.shard = shard;
    this.path = path;
    this.bucket = bucket;
  }

  @Override
  public void accept(RowBlock block) {
    Segment segment = shard.reader().segment(block.segment());
    FixedBitSet roots = segment.roots();
    FixedBitSet wanted = segment.nested(path);
    if (roots == null
        || wanted == null
        || block.soleBucket() < 0
        || block.count() == 0
        || !areConsecutive(block, roots)
        || !shard.shortcuts().take(Shortcut.CONSECUTIVE_PARENTS, true)) {
      plain.accept(block);
      return;
    }
    blocks.over(wanted, segment.firstOf(block.docs()[0]), block.docs()[block.count() - 1]);
    for (int count = blocks.next(); count > 0; count = blocks.next()) {
      listed.list(block.segment(), blocks.docs(), 0, count);
      owned.relabel(listed, block.soleBucket(), block.bucketLimit());
      bucket.addAll(owned, 0);
    }
  }

  private static boolean areConsecutive(RowBlock block, FixedBitSet roots) {
    int[] docs = block.docs();
    for (int row = 0, from = docs[0]; row < block.count(); from = docs[row++] + 1) {
      if (from > docs[row] || roots.nextSetBit(from) != docs[row]) {
        return false;
      }
    }
    return true;
  }
}
