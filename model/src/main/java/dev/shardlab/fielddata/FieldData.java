package dev.shardlab.fielddata;

import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.memory.IncrementalBuild;
import dev.shardlab.memory.SearchBudget;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.lucene.util.RamUsageEstimator;
import org.jspecify.annotations.Nullable;

/**
 * One field of one segment, as one search sees it: its column, and the structures that are built
 * from it. A structure is null where it does not suit the column, or memory is short.
 *
 * @param encoding of the column's values
 */
public record FieldData(
    Column column,
    Encoding encoding,
    FieldDataCache.Entry cached,
    SearchBudget budget,
    Shortcuts shortcuts) {
  private static final FieldDataCache.Key<int[]> DOC_COUNTS =
      new FieldDataCache.Key<>(RamUsageEstimator::sizeOf);
  private static final FieldDataCache.Key<InvertedColumn> INVERTED =
      new FieldDataCache.Key<>(InvertedColumn::sizeInBytes);
  private static final FieldDataCache.Key<DocSet> PRESENT =
      new FieldDataCache.Key<>(DocSet::sizeInBytes);
  private static final FieldDataCache.Key<BlockSummaries> BLOCKS =
      new FieldDataCache.Key<>(BlockSummaries::sizeInBytes);
  private static final FieldDataCache.Key<DocsByValue> BY_VALUE =
      new FieldDataCache.Key<>(DocsByValue::sizeInBytes);
  private static final FieldDataCache.Key<AtomicLong> SCANS =
      new FieldDataCache.Key<>(scans -> Long.BYTES);

  /** The documents with a value from {@code from} to {@code to}, both included. */
  public DocSet between(long from, long to) {
    long low = Math.max(from, column.min());
    long high = Math.min(to, column.max());
    if (low > high) {
      return DocSet.of(column.docCount());
    }
    if (low == column.min() && high == column.max()) {
      return present();
    }
    InvertedColumn inverted = inverted();
    if (inverted != null
        && shortcuts.take(
            Shortcut.INVERTED_INDEX,
            !column.isDense()
                || inverted.listedBetween(low, high)
                    <= column.docCount() / Shortcuts.INVERTED_RANGE_ONE_IN)) {
      return inverted.between(low, high);
    }
    BlockSummaries blocks = blocks(Shortcut.BLOCK_RANGE_FILTER, true);
    if (blocks == null) {
      return DocSet.of(column.matching(value -> low <= value && value <= high));
    }
    shortcuts.taken(Shortcut.BLOCK_RANGE_FILTER);
    return DocSet.of(column.docsOf(blocks.between(low, high)));
  }

  /** The documents with any of these values, which are in ascending order. */
  public DocSet anyOf(long... wanted) {
    InvertedColumn inverted = inverted();
    if (inverted == null) {
      return DocSet.of(column.matching(value -> Arrays.binarySearch(wanted, value) >= 0));
    }
    shortcuts.taken(Shortcut.INVERTED_INDEX);
    return inverted.anyOf(wanted);
  }

  /** The documents with any value. */
  public DocSet present() {
    Supplier<DocSet> find = () -> DocSet.of(column.present());
    DocSet kept =
        column.docCount() < Shortcuts.MIN_DOCS
            ? null
            : cached.getIfRoom(
                PRESENT,
                budget,
                column.docCount() / Byte.SIZE,
                () -> IncrementalBuild.inOneStep(find));
    return kept == null ? find.get() : kept;
  }

  /** How many documents hold each value, indexed by the value less the least. Do not modify. */
  public int @Nullable [] docCounts() {
    long spread = column.max() - column.min();
    if (column.valueCount() == 0
        || spread < 0
        || spread >= Math.max(Shortcuts.SMALL_VALUE_TABLE, column.valueCount())) {
      return null;
    }
    return cached.getIfRoom(DOC_COUNTS, budget, Integer.BYTES * spread, () -> countDocs(column));
  }

  /** Null also unless the search may take the shortcut that wants them. */
  public @Nullable BlockSummaries blocks(Shortcut wantedBy, boolean paysOff) {
    return shortcuts.allows(wantedBy, paysOff)
        ? cached.getIfRoom(
            BLOCKS, budget, column.sizeInBytes(), () -> BlockSummaries.build(column, encoding))
        : null;
  }

  /** The same, and null for the first few searches that ask. */
  public @Nullable DocsByValue docsByValue(Shortcut wantedBy, boolean paysOff) {
    if (!shortcuts.allows(wantedBy, paysOff && column.valueCount() >= Shortcuts.MIN_DOCS)) {
      return null;
    }
    AtomicLong scans =
        cached.get(SCANS, budget, 0, () -> IncrementalBuild.inOneStep(AtomicLong::new));
    return shortcuts.allows(wantedBy, scans.getAndIncrement() >= Shortcuts.SCANS_BEFORE_SORTING)
        ? cached.getIfRoom(
            BY_VALUE, budget, DocsByValue.bytesNeeded(column), () -> DocsByValue.build(column))
        : null;
  }

  /** Not for numbers of many values, whose ranges the block summaries serve in less memory. */
  private @Nullable InvertedColumn inverted() {
    boolean paysOff =
        column.dictionary().size() > 0 || column.max() - column.min() < Shortcuts.SMALL_VALUE_TABLE;
    int[] counts = shortcuts.allows(Shortcut.INVERTED_INDEX, paysOff) ? docCounts() : null;
    return counts == null
        ? null
        : cached.getIfRoom(
            INVERTED,
            budget,
            Integer.BYTES * (column.valueCount() + 2L * counts.length),
            () -> InvertedColumn.build(column, counts));
  }

  private static IncrementalBuild<int[]> countDocs(Column column) {
    int[] counts = new int[(int) (column.max() - column.min()) + 1];
    return IncrementalBuild.inBlocks(
        column.docCount(),
        (from, to) ->
            column.forEachDistinct(
                from, to, (doc, index, value) -> counts[(int) (value - column.min())]++),
        () -> counts);
  }
}
