package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.ShortcutCollector;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Dictionary;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.query.DocBlocks;
import dev.shardlab.query.MatchSet;
import dev.shardlab.sketch.Distinct;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** {@link Shortcut#DISTINCT_VALUES}, for a collector whose rows are all in bucket 0. */
final class DistinctValues extends ShortcutCollector<Distinct> {
  private final Values values;
  private final DistinctCollector plain;
  private final Shortcuts shortcuts;

  /** The ordinals that were seen and are not counted yet. Null unless the values are ordinals. */
  private @Nullable FixedBitSet seen;

  DistinctValues(DistinctCollector plain, Shortcuts shortcuts) {
    super(plain);
    this.plain = plain;
    this.values = plain.values;
    this.shortcuts = shortcuts;
    Dictionary terms = values.dictionary();
    this.seen = terms == null ? null : new FixedBitSet(terms.size());
  }

  @Override
  public boolean collectSegment(MatchSet matches) {
    FieldData data = matches.isWholeSegment() ? values.fieldData(matches.segment()) : null;
    int[] docCounts = data == null ? null : data.docCounts();
    if (data == null || docCounts == null) {
      return false;
    }

    long min = data.column().min();
    long[] present = new long[Math.min(RowBlock.SIZE, docCounts.length)];
    for (int from = 0; from < docCounts.length; from += RowBlock.SIZE) {
      int count = 0;
      for (int i = from, to = Math.min(from + RowBlock.SIZE, docCounts.length); i < to; i++) {
        present[count] = min + i;
        count += -docCounts[i] >>> 31; // No branch: the gaps are unpredictable.
      }
      for (int i = 0; i < count; i++) {
        present[i] = values.fromColumn(matches.segment(), present[i]);
      }
      add(present, count);
    }
    return true;
  }

  @Override
  public void collect(RowBlock block) {
    if (seen == null) {
      super.collect(block);
      return;
    }
    long[] words = seen.getBits();
    int count = values.read(block).count();
    long[] ordinals = values.longs();
    for (int i = 0; i < count; i++) {
      words[(int) ordinals[i] >> 6] |= 1L << ordinals[i];
    }
  }

  @Override
  protected void flush() {
    if (seen != null) {
      DocBlocks listed = new DocBlocks().over(seen, 0, seen.length());
      long[] ordinals = new long[DocBlocks.SIZE];
      for (int count = listed.next(); count > 0; count = listed.next()) {
        for (int i = 0; i < count; i++) {
          ordinals[i] = listed.docs()[i];
        }
        add(ordinals, count);
      }
    }
    seen = null;
  }

  private void add(long[] distinct, int count) {
    RowBlock rows = new RowBlock();
    rows.span(0, 0, count); // Only their number and their bucket are read.
    plain.add(rows, distinct);
    shortcuts.taken(Shortcut.DISTINCT_VALUES);
  }
}
