package dev.shardlab.fielddata;

import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.memory.IncrementalBuild;
import java.util.Arrays;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.NumericUtils;
import org.jspecify.annotations.Nullable;

/**
 * The count, extremes and sums of a column's values in each block of documents, like Lucene's doc
 * values skip index. With them a block is skipped, accepted or added up without being read.
 */
public final class BlockSummaries {
  public static final int BLOCK_DOCS = 1024;

  private static final int BYTES_PER_BLOCK = 64;

  /**
   * One block. The sums wrap around on overflow, which their reader must rule out.
   *
   * @param min as stored, and above {@code max} if there are no values
   * @param sum in multiples of {@code unit}
   * @param unit a power of two that divides every value: 1 unless they are floats
   * @param magnitude for floats, about the sum of their absolute values
   * @param squares the sum of the squares of the stored longs
   */
  public record Totals(
      int count, long min, long max, long sum, float unit, double magnitude, long squares) {
    /** Without some of its values. The extremes and the magnitude remain those of the whole. */
    public Totals without(long[] values, int valueCount, boolean floats) {
      double unitsInOne = 1.0 / unit;
      long sumLeft = sum;
      long squaresLeft = squares;
      for (int i = 0; i < valueCount; i++) {
        sumLeft -= floats ? inUnits(values[i], unitsInOne) : values[i];
        squaresLeft -= values[i] * values[i];
      }
      return new Totals(count - valueCount, min, max, sumLeft, unit, magnitude, squaresLeft);
    }
  }

  private final Column column;
  private final Totals[] blocks;
  private final float unit;
  private final double magnitude;

  /** Made when a range first ends inside a block. Two searches may both make one, harmlessly. */
  private final @Nullable BitPlanes[] planes;

  private BlockSummaries(Column column, Totals[] blocks) {
    this.column = column;
    this.blocks = blocks;
    this.unit = (float) Arrays.stream(blocks).mapToDouble(Totals::unit).min().orElse(1);
    this.magnitude = Arrays.stream(blocks).mapToDouble(Totals::magnitude).sum();
    this.planes = new BitPlanes[blocks.length];
  }

  static IncrementalBuild<BlockSummaries> build(Column column, Encoding encoding) {
    Totals[] blocks = new Totals[(column.docCount() + BLOCK_DOCS - 1) / BLOCK_DOCS];
    boolean floats = encoding.equals(Encoding.FLOAT);
    return new IncrementalBuild<>(
        column.docCount(),
        BLOCK_DOCS,
        (from, to) ->
            blocks[from / BLOCK_DOCS] =
                summarize(column, column.start(from), column.start(to), floats),
        () -> new BlockSummaries(column, blocks));
  }

  /** The least of the blocks' units. */
  public float unit() {
    return unit;
  }

  /** The sum of the blocks' magnitudes. */
  public double magnitude() {
    return magnitude;
  }

  /** Of the block that holds this document. */
  public Totals totalsAt(int doc) {
    return blocks[doc / BLOCK_DOCS];
  }

  /** No value of the documents from {@code firstDoc} to {@code lastDoc} is below this. */
  public long min(int firstDoc, int lastDoc) {
    long min = Long.MAX_VALUE;
    for (int block = firstDoc / BLOCK_DOCS; block <= lastDoc / BLOCK_DOCS; block++) {
      min = Math.min(min, blocks[block].min);
    }
    return min;
  }

  public long max(int firstDoc, int lastDoc) {
    long max = Long.MIN_VALUE;
    for (int block = firstDoc / BLOCK_DOCS; block <= lastDoc / BLOCK_DOCS; block++) {
      max = Math.max(max, blocks[block].max);
    }
    return max;
  }

  /** The indices of the values from {@code from} to {@code to}, both included. */
  FixedBitSet between(long from, long to) {
    FixedBitSet matches = new FixedBitSet(column.valueCount());
    for (int block = 0, start = 0; block < blocks.length; start += blocks[block++].count) {
      Totals totals = blocks[block];
      if (totals.count == 0) {
        continue;
      }
      if (from <= totals.min && totals.max <= to) {
        matches.set(start, start + totals.count);
      } else if (from <= totals.max && totals.min <= to) {
        compare(
            block, start, Math.max(from, totals.min), Math.min(to, totals.max), matches.getBits());
      }
    }
    return matches;
  }

  long sizeInBytes() {
    return Arrays.stream(planes)
        .mapToLong(made -> BYTES_PER_BLOCK + (made == null ? 0 : made.sizeInBytes()))
        .sum();
  }

  private void compare(int block, int start, long from, long to, long[] words) {
    Totals totals = blocks[block];
    BitPlanes sliced = planes[block];
    if (sliced == null) {
      sliced = new BitPlanes(column, start, totals.count, totals.min, totals.max);
      planes[block] = sliced;
    }
    for (int word = 0, left = totals.count; left > 0; word++, left -= Long.SIZE) {
      long inUse = left < Long.SIZE ? (1L << left) - 1 : -1;
      long bits = sliced.between(word, from - totals.min, to - totals.min) & inUse;
      // Unless each document has one value, a block's values may start in the middle of a word.
      words[(start >>> 6) + word] |= bits << start;
      long carried = bits >>> 1 >>> ~start;
      if (carried != 0) {
        words[(start >>> 6) + word + 1] |= carried;
      }
    }
  }

  private static Totals summarize(Column column, int start, int end, boolean floats) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    long sum = 0;
    long squares = 0;
    for (int index = start; index < end; index++) {
      long value = column.value(index);
      min = Math.min(min, value);
      max = Math.max(max, value);
      sum += value;
      squares += value * value;
    }
    if (!floats) {
      return new Totals(end - start, min, max, sum, 1, 0, squares);
    }
    float least = Float.MAX_VALUE;
    double magnitude = 0;
    for (int index = start; index < end; index++) {
      float absolute = Math.abs(NumericUtils.sortableIntToFloat((int) column.value(index)));
      least = absolute > 0 && absolute < least ? absolute : least;
      magnitude += absolute;
    }
    double unitsInOne = 1.0 / Math.ulp(least);
    long units = 0;
    for (int index = start; index < end; index++) {
      units += inUnits(column.value(index), unitsInOne);
    }
    return new Totals(end - start, min, max, units, Math.ulp(least), magnitude, squares);
  }

  /** A stored float as a whole number of units. */
  public static long inUnits(long stored, double unitsInOne) {
    return (long) (NumericUtils.sortableIntToFloat((int) stored) * unitsInOne);
  }
}
