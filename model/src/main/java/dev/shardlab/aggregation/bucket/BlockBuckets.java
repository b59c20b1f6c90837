package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.ShortcutCollector;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.fielddata.BlockSummaries;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@link Shortcut#BLOCK_BUCKETS}. Documents arrive in time order, so it suits dates above all. */
final class BlockBuckets extends ShortcutCollector<KeyedBuckets> {
  private final Values values;
  private final List<RangeTable> layers;
  private final BucketCollector buckets;
  private int segment = -1;
  private @Nullable FieldData data;
  private @Nullable BlockSummaries blocks;

  BlockBuckets(
      Collector<KeyedBuckets> plain,
      Values values,
      List<RangeTable> layers,
      BucketCollector buckets) {
    super(plain);
    this.values = values;
    this.layers = layers;
    this.buckets = buckets;
  }

  @Override
  public void collect(RowBlock block) {
    if (!addUnread(block)) {
      super.collect(block);
    }
  }

  private boolean addUnread(RowBlock block) {
    if (segment != block.segment()) {
      segment = block.segment();
      data = values.fieldData(segment);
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
    long min = values.fromColumn(segment, blocks.min(block.leastDoc(), block.greatestDoc()));
    long max = values.fromColumn(segment, blocks.max(block.leastDoc(), block.greatestDoc()));
    for (RangeTable ranges : layers) {
      if (max > ranges.last(ranges.rangeOf(min))) {
        return false;
      }
    }
    for (RangeTable ranges : layers) {
      int label = ranges.label(ranges.rangeOf(min));
      if (label != RangeTable.NONE) {
        buckets.addAll(block, label);
      }
    }
    data.shortcuts().taken(Shortcut.BLOCK_BUCKETS);
    return true;
  }
}
