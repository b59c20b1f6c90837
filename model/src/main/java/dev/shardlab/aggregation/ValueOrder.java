package dev.shardlab.aggregation;

import dev.shardlab.column.Column;
import dev.shardlab.segment.Segment;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import org.apache.lucene.util.IntsRef;
import org.jspecify.annotations.Nullable;

/**
 * The documents of a segment in the order of a field's values, so that those between two values are
 * found without a scan. A document stands once for each of its different values. That costs four
 * bytes, or eight unless every document has exactly one.
 */
public final class ValueOrder {
  /** A field that is asked for this often in one segment will be asked for again. */
  private static final int SCANS_BEFORE_SORTING = 2;

  /** Fewer are scanned in about the time of a look-up. */
  private static final int FEWEST_VALUES = 4 * Block.SIZE;

  private static final int DIGIT_BITS = 11;
  private static final int RANKS_A_SAMPLE = 32;

  private record Scans(Column column) {}

  private record Sorted(Column column) {}

  private final Column column;
  private final int[] indices;
  private final int[] docs;

  /** Evenly spaced values, which spare a search most of its cache misses. */
  private final long[] samples;

  private ValueOrder(Column column) {
    this.column = column;
    int[] docOfIndex = new int[column.valueCount()];
    int[] distinct = new int[column.valueCount()];
    int size = 0;
    for (int doc = 0; doc < column.docCount(); doc++) {
      for (int first = column.start(doc), index = first; index < column.end(doc); index++) {
        if (index == first || column.value(index) != column.value(index - 1)) {
          docOfIndex[index] = doc;
          distinct[size++] = index;
        }
      }
    }
    this.indices = sort(Arrays.copyOf(distinct, size));
    this.docs =
        column.isDense() ? indices : Arrays.stream(indices).map(i -> docOfIndex[i]).toArray();
    this.samples = new long[size / RANKS_A_SAMPLE];
    Arrays.setAll(samples, sample -> value((sample + 1) * RANKS_A_SAMPLE - 1));
  }

  /** Null where a scan is the better way. */
  public static @Nullable ValueOrder of(Segment segment, Column column) {
    if (column.valueCount() < FEWEST_VALUES) {
      return null;
    }
    AtomicInteger scans = segment.derived(new Scans(column), AtomicInteger::new);
    return scans.getAndUpdate(count -> Math.min(count + 1, SCANS_BEFORE_SORTING))
            < SCANS_BEFORE_SORTING
        ? null
        : segment.derived(new Sorted(column), () -> new ValueOrder(column));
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

  /** How many of the values pass a test that only low ones pass. */
  public int rank(LongPredicate isLow) {
    int from = RANKS_A_SAMPLE * firstFailing(0, samples.length, at -> isLow.test(samples[at]));
    return firstFailing(
        from, Math.min(size(), from + RANKS_A_SAMPLE - 1), rank -> isLow.test(value(rank)));
  }

  private static int firstFailing(int from, int to, IntPredicate test) {
    int low = from;
    for (int high = to; low < high; ) {
      int middle = (low + high) >>> 1;
      if (test.test(middle)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private int[] sort(int[] unsorted) {
    int[] order = unsorted;
    int[] spare = new int[order.length];
    int bits = Long.SIZE - Long.numberOfLeadingZeros(column.max() - column.min());
    for (int shift = 0; shift < bits; shift += DIGIT_BITS) {
      int[] next = spare;
      sortByDigit(order, shift, next);
      spare = order;
      order = next;
    }
    return order;
  }

  private void sortByDigit(int[] from, int shift, int[] into) {
    int[] next = new int[(1 << DIGIT_BITS) + 1];
    for (int index : from) {
      next[digit(index, shift) + 1]++;
    }
    for (int digit = 1; digit < next.length; digit++) {
      next[digit] += next[digit - 1];
    }
    for (int index : from) {
      into[next[digit(index, shift)]++] = index;
    }
  }

  private int digit(int index, int shift) {
    return (int) ((column.value(index) - column.min()) >>> shift) & ((1 << DIGIT_BITS) - 1);
  }
}
