package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive ranges of longs, each with a small label. A table over the high bits of a value gives
 * the label of nearly any in one look-up.
 */
final class RangeTable {
  /** The label of a range that belongs to no bucket. */
  static final int NONE = -1;

  /** A table is filled for each search, so it stays a small share of the values to look up. */
  private static final int VALUES_PER_SLOT = 32;

  /** Many ranges get more, since a slot in which a range ends costs a mispredicted branch. */
  private static final int SLOTS_PER_RANGE = 32;

  /** Up to here, comparing a value with every range is faster than the table. */
  private static final int MAX_COMPARED_RANGES = 4;

  private static final int MIN_SLOTS = 16;
  private static final int MAX_SLOTS = 1 << 15;

  private final long[] starts;
  private final int[] labels;
  private final long min;
  private final long max;
  private final int shift;
  private final boolean hasGaps;

  /**
   * A slot's label plus one or, if a range ends inside the slot, the complement of that range's
   * position. Made at first use.
   */
  private int @Nullable [] slots;

  /**
   * @param starts ascending; the first is the least value that will be looked up
   * @param lookups about how many values will be
   */
  RangeTable(long[] starts, int[] labels, long max, long lookups) {
    this.starts = starts;
    this.labels = labels;
    this.min = starts[0];
    this.hasGaps = IntArrayList.from(labels).contains(NONE);
    long useful =
        Math.max(
            lookups / VALUES_PER_SLOT, Math.min(lookups, (long) SLOTS_PER_RANGE * starts.length));
    long wanted = Math.max(MIN_SLOTS, Math.min(MAX_SLOTS, useful));
    this.shift =
        Math.max(0, Long.numberOfLeadingZeros(wanted) + 1 - Long.numberOfLeadingZeros(max - min));
    this.max = max;
  }

  int size() {
    return starts.length;
  }

  /** No greater value lies in this range. */
  long last(int range) {
    return range + 1 < starts.length ? starts[range + 1] - 1 : Long.MAX_VALUE;
  }

  int label(int range) {
    return labels[range];
  }

  boolean hasGaps() {
    return hasGaps;
  }

  /** The position of the range that holds a value. */
  int rangeOf(long value) {
    return search(value, 0);
  }

  void label(long[] values, int count, long[] into) {
    int ranges = starts.length;
    if (ranges <= MAX_COMPARED_RANGES && Math.max(max, starts[ranges - 1]) - min >= 0) {
      labelAmong(0, ranges, values, count, into);
      return;
    }

    int[] table = slots == null ? makeSlots() : slots;
    long min = this.min;
    int shift = this.shift;
    for (int i = 0; i < count; i++) {
      int slot = table[(int) ((values[i] - min) >>> shift)];
      into[i] = slot >= 0 ? slot - 1L : labels[search(values[i], ~slot)];
    }
  }

  /**
   * The same for values that lie in so many ranges from {@code first} on, less than 2^63 apart. It
   * needs no table, and has no branch to mispredict.
   */
  void labelAmong(int first, int ranges, long[] values, int count, long[] into) {
    Arrays.fill(into, 0, count, labels[first]);
    for (int range = first; range < first + ranges - 1; range++) {
      long last = last(range);
      long step = labels[range + 1] - (long) labels[range];
      for (int i = 0; i < count; i++) {
        into[i] += step & (last - values[i]) >> 63;
      }
    }
  }

  private int[] makeSlots() {
    int[] table = new int[slotOf(max) + 1];
    int filled = 0;
    for (int range = 0; range < starts.length; range++) {
      int end = range + 1 < starts.length ? slotOf(starts[range + 1]) : table.length;
      if (filled <= end) {
        Arrays.fill(table, filled, end, labels[range] + 1);
        filled = end;
        if (end < table.length && slotOf(starts[range + 1] - 1) == end) {
          table[filled++] = ~range;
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
