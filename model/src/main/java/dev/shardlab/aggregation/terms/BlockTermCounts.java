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
  private @Nullable Table table;

  BlockTermCounts(Collector<P> plain, Values values, BucketCollector buckets) {
    super(plain);
    this.values = values;
    this.buckets = buckets;
  }

  @Override
  public void collect(RowBlock block) {
    if (block.isWholeBlock() && segment != block.segment()) {
      segment = block.segment();
      FieldData data = values.fieldData(segment);
      table = data != null && buckets.needsOnlyCounts(segment) ? tableOf(data) : null;
    }
    if (!block.isWholeBlock() || table == null) {
      super.collect(block);
      return;
    }
    int first = block.firstDoc() / RowBlock.SIZE * table.terms.length;
    for (int i = 0; i < table.terms.length; i++) {
      buckets.addCount(
          block.soleBucket(), values.fromColumn(segment, table.terms[i]), table.counts[first + i]);
    }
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
