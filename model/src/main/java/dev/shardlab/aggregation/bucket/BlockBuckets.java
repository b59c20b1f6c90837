package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.ShortcutCollector;
import dev.shardlab.fielddata.BlockSummaries;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import org.jspecify.annotations.Nullable;

/** {@link Shortcut#BLOCK_BUCKETS}. Documents arrive in time order, so it suits dates above all. */
final class BlockBuckets extends ShortcutCollector<KeyedBuckets> {
  private final RangeCollector plain;
  private int segment = -1;
  private @Nullable FieldData data;
  private @Nullable BlockSummaries blocks;

  BlockBuckets(RangeCollector plain) {
    super(plain);
    this.plain = plain;
  }

  @Override
  public void collect(RowBlock block) {
    if (!addBySummary(block)) {
      super.collect(block);
    }
  }

  private boolean addBySummary(RowBlock block) {
    if (segment != block.segment()) {
      segment = block.segment();
      data = plain.values.fieldData(segment);
      blocks =
          data == null || !data.column().isDense()
              ? null
              : data.blocks(Shortcut.BLOCK_BUCKETS, data.column().docCount() >= Shortcuts.MIN_DOCS);
    }
    // With fewer documents than summaries to look at, reading them is quicker.
    if (data == null
        || blocks == null
        || block.leastDoc() < 0
        || (block.greatestDoc() - block.leastDoc()) / RowBlock.SIZE >= block.count()) {
      return false;
    }
    long min = plain.values.fromColumn(segment, blocks.min(block.leastDoc(), block.greatestDoc()));
    long max = plain.values.fromColumn(segment, blocks.max(block.leastDoc(), block.greatestDoc()));
    for (RangeTable ranges : plain.layers) {
      int range = ranges.rangeOf(min);
      if (max > ranges.last(range)) {
        boolean crossesOneBound =
            plain.layers.size() == 1 && max - min >= 0 && max <= ranges.last(range + 1);
        if (crossesOneBound) {
          plain.collect(block, range);
        }
        return crossesOneBound;
      }
    }
    for (RangeTable ranges : plain.layers) {
      int label = ranges.label(ranges.rangeOf(min));
      if (label != RangeTable.NONE) {
        plain.buckets.addAll(block, label);
      }
    }
    data.shortcuts().taken(Shortcut.BLOCK_BUCKETS);
    return true;
  }
}
