package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.ShortcutCollector;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Column;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.FieldDataCache;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.memory.IncrementalBuild;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.RamUsageEstimator;
import org.jspecify.annotations.Nullable;

/** {@link Shortcut#BLOCK_TERM_COUNTS}, as for a status below a date histogram. */
final class BlockTermCounts<P> extends ShortcutCollector<P> {
  private static final FieldDataCache.Key<Table> TABLE =
      new FieldDataCache.Key<>(table -> RamUsageEstimator.sizeOf(table.counts));

  /** For each block in turn, the count of each of the terms. */
  private record Table(long[] terms, char[] counts) {
    static IncrementalBuild<Table> build(Column column, long[] terms) {
      char[] counts = new char[(column.docCount() / RowBlock.SIZE + 1) * terms.length];
      Column.ValueVisitor count =
          (doc, index, term) ->
              counts[doc / RowBlock.SIZE * terms.length + Arrays.binarySearch(terms, term)]++;
      return IncrementalBuild.inBlocks(
          column.docCount(),
          (from, to) -> column.forEachDistinct(from, to, count),
          () -> new Table(terms, counts));
    }
  }

  private final Values values;
  private final BucketCollector buckets;
  private int segment = -1;
  private @Nullable FieldData data;
  private @Nullable Table table;
  private final RowBlock gaps = new RowBlock();
  private long[] gapTerms = {};

  /** How often each term, less the least, occurs in a block's gaps. All 0 between blocks. */
  private int[] inGaps = {};

  BlockTermCounts(Collector<P> plain, Values values, BucketCollector buckets) {
    super(plain);
    this.values = values;
    this.buckets = buckets;
  }

  @Override
  public void collect(RowBlock block) {
    boolean suits = block.isWholeBlock() || block.isMostOfBlock();
    if (suits && segment != block.segment()) {
      segment = block.segment();
      data = values.fieldData(segment);
      table = data != null && buckets.needsOnlyCounts(segment) ? tableOf(data) : null;
    }
    if (!suits
        || table == null
        || data == null
        || !(block.isWholeBlock() || countGaps(block, data))) {
      super.collect(block);
      return;
    }
    int first =
        (block.isWholeBlock() ? block.firstDoc() : block.leastDoc())
            / RowBlock.SIZE
            * table.terms.length;
    for (int i = 0; i < table.terms.length; i++) {
      int count = table.counts[first + i];
      if (!block.isWholeBlock()) {
        int offset = (int) (table.terms[i] - data.column().min());
        count -= inGaps[offset];
        inGaps[offset] = 0;
      }
      buckets.addCount(block.soleBucket(), values.fromColumn(segment, table.terms[i]), count);
    }
  }

  /** {@link Shortcut#BLOCK_GAPS}: fills {@link #inGaps}, or returns false. */
  private boolean countGaps(RowBlock block, FieldData field) {
    Column column = field.column();
    if (!column.isDense() || !field.shortcuts().take(Shortcut.BLOCK_GAPS, true)) {
      return false;
    }
    gaps.gaps(block);
    gapTerms = ArrayUtil.growNoCopy(gapTerms, gaps.count());
    inGaps = ArrayUtil.grow(inGaps, (int) (column.max() - column.min()) + 1);
    column.read(gaps.docs(), gaps.count(), gapTerms);
    for (int i = 0; i < gaps.count(); i++) {
      inGaps[(int) (gapTerms[i] - column.min())]++;
    }
    return true;
  }

  private static @Nullable Table tableOf(FieldData data) {
    Column column = data.column();
    boolean narrow = column.max() - column.min() < Shortcuts.SMALL_VALUE_TABLE;
    int[] docCounts =
        data.shortcuts().allows(Shortcut.BLOCK_TERM_COUNTS, narrow) ? data.docCounts() : null;
    if (docCounts == null) {
      return null;
    }
    long[] terms =
        IntStream.range(0, docCounts.length)
            .filter(offset -> docCounts[offset] > 0)
            .mapToLong(offset -> column.min() + offset)
            .toArray();
    long bytes = (long) Character.BYTES * terms.length * column.docCount() / RowBlock.SIZE;
    return data.shortcuts()
            .take(Shortcut.BLOCK_TERM_COUNTS, terms.length <= Shortcuts.MAX_BLOCK_TERMS)
        ? data.cached().getIfRoom(TABLE, data.budget(), bytes, () -> Table.build(column, terms))
        : null;
  }
}
