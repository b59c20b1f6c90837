package dev.shardlab.fielddata;

import com.carrotsearch.hppc.IntArrayList;
import dev.shardlab.column.Column;
import dev.shardlab.memory.IncrementalBuild;
import java.util.Arrays;
import java.util.function.LongPredicate;
import org.apache.lucene.util.IntsRef;
import org.apache.lucene.util.RamUsageEstimator;

/**
 * The documents of a segment in the order of a field's values, so that those between two values are
 * found without a scan. A document is listed once for each of its different values. That costs four
 * bytes, or eight unless every document has exactly one.
 */
public final class DocsByValue {
  private static final int DIGIT_BITS = 11;
  private static final int FIRST_STEP = 512;

  private final Column column;
  private final int[] indices;
  private final int[] docs;

  private DocsByValue(Column column, int[] indices, int[] docOfIndex) {
    this.column = column;
    this.indices = indices;
    this.docs =
        column.isDense() ? indices : Arrays.stream(indices).map(i -> docOfIndex[i]).toArray();
  }

  static long bytesNeeded(Column column) {
    return 4L * Integer.BYTES * column.valueCount();
  }

  /** A radix sort. The first step lists the values, and each later one sorts by one digit. */
  static IncrementalBuild<DocsByValue> build(Column column) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(column.max() - column.min());
    int[] docOfIndex = new int[column.valueCount()];
    IntArrayList order = new IntArrayList(column.valueCount());
    IncrementalBuild.Step step =
        (pass, next) -> {
          if (pass > 0) {
            order.buffer = sortByDigit(column, order, (pass - 1) * DIGIT_BITS);
            return;
          }
          column.forEachDistinct(
              0,
              column.docCount(),
              (doc, index, value) -> {
                docOfIndex[index] = doc;
                order.add(index);
              });
        };
    return new IncrementalBuild<>(
        1 + (bits + DIGIT_BITS - 1) / DIGIT_BITS,
        1,
        step,
        () -> new DocsByValue(column, order.toArray(), docOfIndex));
  }

  long sizeInBytes() {
    return (column.isDense() ? 1 : 2) * RamUsageEstimator.sizeOf(docs);
  }

  public int size() {
    return docs.length;
  }

  /** The documents from one rank up to another. Those of one value ascend. Do not modify. */
  public IntsRef docs(int from, int to) {
    return new IntsRef(docs, from, to - from);
  }

  /** The value as the column stores it. */
  public long value(int rank) {
    return column.value(indices[rank]);
  }

  /** How many values pass a test that is true up to some value, and false from there on. */
  public int rank(LongPredicate isLow) {
    return rank(isLow, 0, size());
  }

  /** The same where {@code from} values are known to pass, and probably not many more do. */
  public int rankFrom(int from, LongPredicate isLow) {
    int low = from;
    long step = FIRST_STEP;
    for (; low + step < size() && isLow.test(value((int) (low + step))); step *= 4) {
      low += (int) step;
    }
    return rank(isLow, low, (int) Math.min(size(), low + step));
  }

  private int rank(LongPredicate isLow, int from, int to) {
    int low = from;
    for (int high = to; low < high; ) {
      int middle = (low + high) >>> 1;
      if (isLow.test(value(middle))) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static int[] sortByDigit(Column column, IntArrayList indices, int shift) {
    int[] next = new int[(1 << DIGIT_BITS) + 1];
    for (int i = 0; i < indices.size(); i++) {
      next[digit(column, indices.buffer[i], shift) + 1]++;
    }
    for (int digit = 1; digit < next.length; digit++) {
      next[digit] += next[digit - 1];
    }
    int[] sorted = new int[indices.size()];
    for (int i = 0; i < sorted.length; i++) {
      sorted[next[digit(column, indices.buffer[i], shift)]++] = indices.buffer[i];
    }
    return sorted;
  }

  private static int digit(Column column, int index, int shift) {
    return (int) ((column.value(index) - column.min()) >>> shift) & ((1 << DIGIT_BITS) - 1);
  }
}
