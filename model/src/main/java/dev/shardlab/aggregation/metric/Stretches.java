package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Block;
import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.segment.Segment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The totals of a column for each {@link Block#SIZE} documents, so that a block which is just such
 * a stretch, in one bucket, need not be read.
 */
final class Stretches {
  /** Fewer are read in about the time of the look-up. */
  private static final int FEWEST_DOCS = 4 * Block.SIZE;

  /**
   * The extremes are as stored, and crossed if there are no values. The other totals mean something
   * only where they cannot overflow, which their reader must know.
   *
   * @param sum in the column's {@link #unit}
   * @param squares of the stored longs
   */
  record Totals(int count, long min, long max, long sum, long squares) {}

  private record Key(Column column) {}

  private final List<Totals> totals = new ArrayList<>();

  private final float unit;

  private Stretches(Column column, Encoding encoding) {
    unit = ExactSums.unit(column, encoding);
    for (int first = 0; first + Block.SIZE <= column.docCount(); first += Block.SIZE) {
      long[] stored = new long[column.start(first + Block.SIZE) - column.start(first)];
      column.read(column.start(first), stored.length, stored);
      long min = Long.MAX_VALUE;
      long max = Long.MIN_VALUE;
      for (long value : stored) {
        min = Math.min(min, value);
        max = Math.max(max, value);
      }
      long sum = ExactSums.total(stored, stored.length, encoding.equals(Encoding.FLOAT), unit);
      totals.add(new Totals(stored.length, min, max, sum, squares(stored, stored.length)));
    }
  }

  static @Nullable Stretches of(Segment segment, @Nullable Column column, Encoding encoding) {
    return column == null || column.docCount() < FEWEST_DOCS
        ? null
        : segment.derived(new Key(column), () -> new Stretches(column, encoding));
  }

  static long squares(long[] values, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += values[i] * values[i];
    }
    return sum;
  }

  float unit() {
    return unit;
  }

  /** For a block that {@link Block#isStretch}. */
  Totals totals(Block block) {
    return totals.get(block.firstDoc() / Block.SIZE);
  }
}
