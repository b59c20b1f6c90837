package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.ShortcutCollector;
import dev.shardlab.aggregation.metric.SummaryMetric.Part;
import dev.shardlab.column.Encoding;
import dev.shardlab.fielddata.BlockSummaries;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import org.jspecify.annotations.Nullable;

/**
 * {@link Shortcut#BLOCK_TOTALS}, with {@link Shortcut#BLOCK_GAPS} and {@link
 * Shortcut#BLOCK_EXTREMES}. A sum of doubles depends on their order, and so never uses them.
 */
final class BlockTotals extends ShortcutCollector<Summary> {
  /** Looking at one summary costs about as much as reading this many rows. */
  private static final int ROWS_PER_SUMMARY = 8;

  private final SummaryCollector plain;
  private final RowBlock gaps = new RowBlock();
  private final boolean hasValues;
  private int segment = -1;
  private @Nullable FieldData data;
  private @Nullable BlockSummaries blocks;

  BlockTotals(SummaryCollector plain) {
    super(plain);
    this.plain = plain;
    this.hasValues = !plain.values.isEmpty();
  }

  @Override
  public void collect(RowBlock block) {
    if (hasValues && (block.soleBucket() < 0 || !addUnread(block))) {
      plain.collect(block);
    }
  }

  private boolean addUnread(RowBlock block) {
    boolean onlyExtremes = plain.parts.size() == 1 && plain.parts.contains(Part.EXTREMES);
    if (!(block.isWholeBlock() || block.isMostOfBlock() || (onlyExtremes && isCompact(block)))) {
      return false;
    }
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
    Shortcuts shortcuts = data.shortcuts();
    if (block.isWholeBlock()) {
      shortcuts.taken(Shortcut.BLOCK_TOTALS);
      return add(block, blocks.totalsAt(block.firstDoc()));
    }
    int first = block.leastDoc();
    int last = block.greatestDoc();
    boolean readsExtremes = plain.parts.contains(Part.EXTREMES);
    if (readsExtremes
        && !plain.extremes.cover(
            block.soleBucket(), blocks.min(first, last), blocks.max(first, last))) {
      return false;
    }
    if (readsExtremes && !shortcuts.take(Shortcut.BLOCK_EXTREMES, true)) {
      return false;
    }
    if (onlyExtremes) {
      return true;
    }
    boolean floats = data.encoding().equals(Encoding.FLOAT);
    if ((floats && plain.parts.contains(Part.SQUARES))
        || !shortcuts.take(Shortcut.BLOCK_GAPS, true)) {
      return false;
    }
    gaps.gaps(block);
    int count = plain.values.read(gaps).count();
    return add(block, blocks.totalsAt(first).without(plain.values.longs(), count, floats));
  }

  private static boolean isCompact(RowBlock block) {
    return block.leastDoc() >= 0
        && (block.greatestDoc() - block.leastDoc()) / RowBlock.SIZE
            < block.count() / ROWS_PER_SUMMARY;
  }

  private boolean add(RowBlock block, BlockSummaries.Totals totals) {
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
    return true;
  }
}
