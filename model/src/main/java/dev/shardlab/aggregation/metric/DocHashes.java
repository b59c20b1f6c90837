package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.ShortcutCollector;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.FieldDataCache;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.memory.IncrementalBuild;
import dev.shardlab.query.MatchSet;
import dev.shardlab.sketch.Distinct;
import java.util.function.BiConsumer;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.RamUsageEstimator;
import org.jspecify.annotations.Nullable;

/** {@link Shortcut#DOC_HASHES}: nothing is hashed, or looked up at random. */
final class DocHashes extends ShortcutCollector<Distinct> {
  // Whether an unsigned_long is hashed as a double depends on the engine.
  private static final FieldDataCache.Key<int[]> CODES =
      new FieldDataCache.Key<>(RamUsageEstimator::sizeOf);
  private static final FieldDataCache.Key<int[]> CODES_AS_DOUBLES =
      new FieldDataCache.Key<>(RamUsageEstimator::sizeOf);

  private final Values values;
  private final boolean asDoubles;
  private final BiConsumer<RowBlock, int[]> sketches;
  private int segment = -1;
  private int @Nullable [] byDoc;
  private int[] codes = {};

  /** {@code sketches} takes each row's code, for the same sketches that {@code plain} fills. */
  DocHashes(
      Collector<Distinct> plain,
      Values values,
      boolean asDoubles,
      BiConsumer<RowBlock, int[]> sketches) {
    super(plain);
    this.values = values;
    this.asDoubles = asDoubles;
    this.sketches = sketches;
  }

  @Override
  public boolean collectSegment(MatchSet matches) {
    return byDoc(matches.segment()) == null && super.collectSegment(matches);
  }

  @Override
  public void collect(RowBlock block) {
    int[] known = byDoc(block.segment());
    if (known == null) {
      super.collect(block);
      return;
    }
    codes = ArrayUtil.growNoCopy(codes, block.count());
    block.readByDoc(known, codes);
    sketches.accept(block, codes);
  }

  private int @Nullable [] byDoc(int wanted) {
    if (wanted != segment) {
      segment = wanted;
      FieldData data = values.fieldData(segment);
      byDoc =
          data != null && suits(data)
              ? data.cached()
                  .getIfRoom(
                      asDoubles ? CODES_AS_DOUBLES : CODES,
                      data.budget(),
                      (long) Integer.BYTES * data.column().docCount(),
                      () -> build(data.column(), data.encoding(), asDoubles))
              : null;
    }
    return byDoc;
  }

  /** A point is hashed as text, which costs too much to do for documents that may never match. */
  private static boolean suits(FieldData data) {
    Column column = data.column();
    long leastSpread =
        Math.max(
            Shortcuts.SMALL_VALUE_TABLE, column.docCount() / Shortcuts.MAX_DOCS_PER_HASHED_VALUE);
    return column.isDense()
        && !data.encoding().equals(Encoding.GEO_POINT)
        && data.shortcuts()
            .take(
                Shortcut.DOC_HASHES,
                column.docCount() >= Shortcuts.MIN_DOCS
                    && Long.compareUnsigned(column.max() - column.min(), leastSpread) >= 0);
  }

  private static IncrementalBuild<int[]> build(
      Column column, Encoding encoding, boolean asDoubles) {
    int[] codes = new int[column.docCount()];
    Column.ValueVisitor hash =
        (doc, index, value) ->
            codes[doc] =
                encoding.hasDictionary()
                    ? ValueHashes.ofTerm(column.dictionary().term((int) value))
                    : ValueHashes.ofNumber(value, encoding, asDoubles);
    return IncrementalBuild.inBlocks(
        codes.length, (from, to) -> column.forEachDistinct(from, to, hash), () -> codes);
  }
}
