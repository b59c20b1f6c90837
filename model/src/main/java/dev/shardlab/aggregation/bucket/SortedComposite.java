package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.ShortcutCollector;
import dev.shardlab.column.Column;
import dev.shardlab.fielddata.DocsByValue;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.query.MatchSet;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** {@link Shortcut#SORTED_COMPOSITE}: visits documents in the order of the first source. */
final class SortedComposite extends ShortcutCollector<List<Composite.Entry>> {
  private final CompositeCollector plain;

  SortedComposite(CompositeCollector plain) {
    super(plain);
    this.plain = plain;
  }

  @Override
  public boolean collectSegment(MatchSet matches) {
    int segment = matches.segment();
    FieldData data = matches.isWholeSegment() ? plain.leader.values().fieldData(segment) : null;
    DocsByValue sorted =
        data != null && suits(data.column(), segment)
            ? data.docsByValue(Shortcut.SORTED_COMPOSITE, true)
            : null;
    if (data == null || sorted == null) {
      return false;
    }
    data.shortcuts().taken(Shortcut.SORTED_COMPOSITE);
    boolean descending = plain.leader.source().descending();
    IntUnaryOperator rankAt = step -> descending ? sorted.size() - 1 - step : step;
    IntToLongFunction keyAt =
        step -> plain.leadingKey(segment, sorted.value(rankAt.applyAsInt(step)));
    int step =
        1
            + (int)
                RangeTable.lastPassing(
                    -1,
                    sorted.size() - 1,
                    at -> plain.isBeforePage(false, keyAt.applyAsLong((int) at)));
    int[] docs = sorted.docs(0, sorted.size()).ints;
    RowBlock block = new RowBlock();
    while (step < sorted.size() && !plain.isPastPage(keyAt.applyAsLong(step))) {
      block.clear(segment, 1);
      for (int end = Math.min(sorted.size(), step + RowBlock.SIZE); step < end; step++) {
        block.add(docs[rankAt.applyAsInt(step)], 0);
      }
      plain.add(block, 0);
    }
    return true;
  }

  /** Sub-aggregations need each bucket's documents in order, which only ascending terms give. */
  private boolean suits(Column column, int segment) {
    CompositeSource source = plain.leader.source();
    return !column.isMultiValued()
        && !(source.keys() instanceof CompositeSource.Tiles)
        && (source.missingSign() == 0 || column.isDense())
        && (plain.buckets.needsOnlyCounts(segment)
            || (source.keys() instanceof CompositeSource.Terms && !source.descending()));
  }
}
