package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.ShortcutCollector;
import dev.shardlab.aggregation.metric.SummaryMetric.Part;
import dev.shardlab.fielddata.BlockSummaries;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import org.jspecify.annotations.Nullable;

/** {@link Shortcut#BLOCK_TOTALS}. A sum of doubles depends on their order, and so never uses it. */
final class BlockTotals extends ShortcutCollector<Summary> {
  private final SummaryCollector plain;
  private int segment = -1;
  private @Nullable FieldData data;
  private @Nullable BlockSummaries blocks;

  BlockTotals(SummaryCollector plain) {
    super(plain);
    this.plain = plain;
  }

  @Override
  public void collect(RowBlock block) {
    if (!block.isWholeBlock() || !addTotals(block)) {
      plain.collect(block);
    }
  }

  private boolean addTotals(RowBlock block) {
    if (segment != block.segment()) {
      segment = block.segment();
      data =
          plain instanceof IntegerSums || !plain.parts.contains(Part.SUM)
              ? plain.values.fieldData(segment)
              : null;
      blocks =
          data == null
              ? null
              : data.blocks(Shortcut.BLOCK_TOTALS, data.column().docCount() >= Shortcuts.MIN_DOCS);
    }
    if (data == null || blocks == null) {
      return false;
    }
    BlockSummaries.Totals totals = blocks.totalsAt(block.firstDoc());
    if (plain instanceof IntegerSums sums && !sums.add(block, totals)) {
      return false;
    }
    if (plain.parts.contains(Part.EXTREMES) && totals.count() > 0) {
      plain.extremes.reserve(block.bucketLimit());
      plain.extremes.add(block.soleBucket(), totals.min());
      plain.extremes.add(block.soleBucket(), totals.max());
    }
    if (plain.parts.contains(Part.COUNT)) {
      plain.counts.add(block.soleBucket(), totals.count());
    }
    data.shortcuts().taken(Shortcut.BLOCK_TOTALS);
    return true;
  }
}
