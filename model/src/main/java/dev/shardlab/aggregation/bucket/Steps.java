package dev.shardlab.aggregation.bucket;

import java.util.Arrays;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the longs from a least to a greatest into stretches, each with a small label. A table over
 * their high bits gives the label of nearly any value in one load.
 */
final class Steps {
  /** The label of a stretch that belongs to no bucket. */
  static final int NONE = -1;

  /** A table is filled for each search, so it stays a small share of the values to look up. */
  private static final int VALUES_PER_SLOT = 32;

  private static final int FEW_STEPS = 4;
  private static final int FEWEST_SLOTS = 16;
  private static final int MOST_SLOTS = 1 << 15;

  private final long[] starts;
  private final int[] labels;
  private final long min;
  private final long max;
  private final int shift;
  private final boolean hasGaps;

  /**
   * A slot's label plus one or, if a stretch ends inside the slot, the inverse of its position.
   * Made at first use.
   */
  private int @Nullable [] slots;

  /**
   * @param starts ascending; the first is the least value that will be looked up
   * @param lookups about how many values will be
   */
  Steps(long[] starts, int[] labels, long max, long lookups) {
    this.starts = starts;
    this.labels = labels;
    this.min = starts[0];
    boolean gaps = false;
    for (int label : labels) {
      gaps |= label == NONE;
    }
    this.hasGaps = gaps;
    long wanted = Math.max(FEWEST_SLOTS, Math.min(MOST_SLOTS, lookups / VALUES_PER_SLOT));
    this.shift =
        Math.max(0, Long.numberOfLeadingZeros(wanted) + 1 - Long.numberOfLeadingZeros(max - min));
    this.max = max;
  }

  int size() {
    return starts.length;
  }

  /** No greater value lies in this stretch. */
  long last(int step) {
    return step + 1 < starts.length ? starts[step + 1] - 1 : Long.MAX_VALUE;
  }

  int label(int step) {
    return labels[step];
  }

  boolean hasGaps() {
    return hasGaps;
  }

  /** The position of the stretch that holds a value. */
  int stepOf(long value) {
    return search(value, 0);
  }

  /** Labels values that lie in the stretches from {@code first} to {@code last}. */
  void label(long[] values, int count, int first, int last, long[] into) {
    if (last - first < FEW_STEPS && shift < Long.SIZE / 2) {
      labelByComparing(values, count, first, last, into);
    } else {
      labelByTable(values, count, into);
    }
  }

  /** Skewed values crowd the few slots where a stretch ends; these loops have no branch to miss. */
  private void labelByComparing(long[] values, int count, int first, int last, long[] into) {
    Arrays.fill(into, 0, count, labels[first]);
    for (int step = first + 1; step <= last; step++) {
      long lastBefore = starts[step] - 1;
      long change = (long) labels[step] - labels[step - 1];
      for (int i = 0; i < count; i++) {
        into[i] += ((lastBefore - values[i]) >> 63) & change;
      }
    }
  }

  private void labelByTable(long[] values, int count, long[] into) {
    int[] table = slots == null ? makeSlots() : slots;
    long min = this.min;
    int shift = this.shift;
    for (int i = 0; i < count; i++) {
      int slot = table[(int) ((values[i] - min) >>> shift)];
      into[i] = slot >= 0 ? slot - 1L : labels[search(values[i], ~slot)];
    }
  }

  private int[] makeSlots() {
    int[] table = new int[slotOf(max) + 1];
    int filled = 0;
    for (int step = 0; step < starts.length; step++) {
      int end = step + 1 < starts.length ? slotOf(starts[step + 1]) : table.length;
      if (filled <= end) {
        Arrays.fill(table, filled, end, labels[step] + 1);
        filled = end;
        if (end < table.length && slotOf(starts[step + 1] - 1) == end) {
          table[filled++] = ~step;
        }
      }
    }
    slots = table;
    return table;
  }

  private int search(long value, int from) {
    if (from + 2 < starts.length && value < starts[from + 2]) {
      return value < starts[from + 1] ? from : from + 1;
    }
    int found = Arrays.binarySearch(starts, from, starts.length, value);
    return found >= 0 ? found : -found - 2;
  }

  private int slotOf(long value) {
    return (int) ((value - min) >>> shift);
  }

  /** The last long that passes, where {@code from} does and none passes after one has failed. */
  static long lastPassing(long from, long to, LongPredicate test) {
    long low = from;
    long high = to;
    while (low < high) {
      long middle = high - ((high - low) >>> 1);
      if (test.test(middle)) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
