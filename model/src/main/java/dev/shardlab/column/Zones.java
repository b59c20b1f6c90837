package dev.shardlab.column;

import org.apache.lucene.util.FixedBitSet;

/** The least and greatest of each stretch of values, so that a range skips or takes it whole. */
final class Zones {
  private final Longs values;
  private final int count;
  private final long[] minima;
  private final long[] maxima;

  Zones(Longs values, int count) {
    this.values = values;
    this.count = count;
    this.minima = new long[(count + ValueScan.STRETCH - 1) / ValueScan.STRETCH];
    this.maxima = new long[minima.length];
    long[] stretch = new long[Math.min(count, ValueScan.STRETCH)];
    for (int zone = 0; zone < minima.length; zone++) {
      int length = length(zone);
      values.read(zone * ValueScan.STRETCH, length, stretch);
      long min = Long.MAX_VALUE;
      long max = Long.MIN_VALUE;
      for (int i = 0; i < length; i++) {
        min = Math.min(min, stretch[i]);
        max = Math.max(max, stretch[i]);
      }
      minima[zone] = min;
      maxima[zone] = max;
    }
  }

  /** A bound on the values from index {@code from} up to {@code to}. */
  long min(int from, int to) {
    long min = Long.MAX_VALUE;
    for (int zone = from / ValueScan.STRETCH; zone * (long) ValueScan.STRETCH < to; zone++) {
      min = Math.min(min, minima[zone]);
    }
    return min;
  }

  long max(int from, int to) {
    long max = Long.MIN_VALUE;
    for (int zone = from / ValueScan.STRETCH; zone * (long) ValueScan.STRETCH < to; zone++) {
      max = Math.max(max, maxima[zone]);
    }
    return max;
  }

  /** The indices of the values from {@code from} to {@code to}, both included. */
  FixedBitSet between(long from, long to) {
    FixedBitSet matches = new FixedBitSet(count);
    long[] stretch = new long[ValueScan.STRETCH];
    for (int zone = 0; zone < minima.length; zone++) {
      int first = zone * ValueScan.STRETCH;
      int length = length(zone);
      if (from <= minima[zone] && maxima[zone] <= to) {
        matches.set(first, first + length);
      } else if (from <= maxima[zone] && minima[zone] <= to) {
        values.read(first, length, stretch);
        for (int i = 0; i < length; i++) {
          stretch[i] = isOutside(stretch[i], from, to) ^ 1;
        }
        ValueScan.setBits(stretch, length, matches, first);
      }
    }
    return matches;
  }

  /** 1 or 0, by sign bits alone: a branch here would be mispredicted half the time. */
  private static long isOutside(long value, long from, long to) {
    long offset = value - from;
    long width = to - from;
    return ((~width & offset) | (~(width ^ offset) & (width - offset))) >>> 63;
  }

  private int length(int zone) {
    return Math.min(ValueScan.STRETCH, count - zone * ValueScan.STRETCH);
  }
}
