package dev.shardlab.sketch;

import java.util.Arrays;
import org.HdrHistogram.DoubleHistogram;

/**
 * Counts the values that fall into the same step of an HDR histogram as one that it has recorded.
 * Those cannot change its range, so they can be recorded later and all at once. A step is a
 * double's exponent and its first few bits.
 */
final class HdrRepeats {
  private static final int FRACTION_BITS = 52;

  /** The table has a slot for each step of 16 powers of two, up to a size that stays in cache. */
  private static final int EXPONENT_BITS = 4;

  private static final int MOST_SLOT_BITS = 15;
  private static final long NO_STEP = -1;

  private final int shift;
  private final long[] steps;
  private final long[] counts;

  HdrRepeats(int digits) {
    int significantBits = Long.SIZE - Long.numberOfLeadingZeros((long) Math.pow(10, digits));
    shift = FRACTION_BITS - significantBits;
    steps = new long[1 << Math.min(significantBits + EXPONENT_BITS, MOST_SLOT_BITS)];
    counts = new long[steps.length];
    Arrays.fill(steps, NO_STEP);
  }

  /** Counts the value, unless its step is new here. */
  boolean counts(double value) {
    long step = stepOf(value);
    int slot = (int) step & (steps.length - 1);
    if (steps[slot] != step || (step == 0 && value != 0)) {
      return false;
    }
    counts[slot]++;
    return true;
  }

  /** Gives a slot to the step of a value that the histogram has just recorded. */
  void expectMore(double value, DoubleHistogram histogram) {
    int slot = (int) stepOf(value) & (steps.length - 1);
    drain(slot, histogram);
    steps[slot] = stepOf(value);
  }

  void drainInto(DoubleHistogram histogram) {
    for (int slot = 0; slot < steps.length; slot++) {
      drain(slot, histogram);
    }
  }

  private void drain(int slot, DoubleHistogram histogram) {
    if (counts[slot] > 0) {
      histogram.recordValueWithCount(Double.longBitsToDouble(steps[slot] << shift), counts[slot]);
      counts[slot] = 0;
    }
  }

  private long stepOf(double value) {
    return Double.doubleToRawLongBits(value) >>> shift;
  }
}
