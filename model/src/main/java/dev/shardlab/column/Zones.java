package dev.shardlab.column;

import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The least and greatest of each stretch of values, so that a range skips or takes it whole. */
final class Zones {
  private final Longs values;
  private final int count;
  private final long[] minima;
  private final long[] maxima;

  /** Made when a range first cuts through a zone. Two searches may race to it, harmlessly. */
  private final @Nullable BitPlanes[] planes;

  Zones(Longs values, int count) {
    this.values = values;
    this.count = count;
    this.minima = new long[(count + ValueScan.STRETCH - 1) / ValueScan.STRETCH];
    this.maxima = new long[minima.length];
    this.planes = new BitPlanes[minima.length];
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
    for (int zone = 0; zone < minima.length; zone++) {
      int first = zone * ValueScan.STRETCH;
      int length = length(zone);
      if (from <= minima[zone] && maxima[zone] <= to) {
        matches.set(first, first + length);
      } else if (from <= maxima[zone] && minima[zone] <= to) {
        compare(zone, Math.max(from, minima[zone]), Math.min(to, maxima[zone]), matches.getBits());
      }
    }
    return matches;
  }

  private void compare(int zone, long from, long to, long[] words) {
    BitPlanes sideways = planes(zone);
    int firstWord = zone * ValueScan.STRETCH / Long.SIZE;
    for (int word = 0, left = length(zone); left > 0; word++, left -= Long.SIZE) {
      long inUse = left < Long.SIZE ? (1L << left) - 1 : -1;
      words[firstWord + word] =
          sideways.between(word, from - minima[zone], to - minima[zone]) & inUse;
    }
  }

  private BitPlanes planes(int zone) {
    BitPlanes known = planes[zone];
    if (known == null) {
      long[] stretch = new long[length(zone)];
      values.read(zone * ValueScan.STRETCH, stretch.length, stretch);
      known = new BitPlanes(stretch, stretch.length, minima[zone], maxima[zone]);
      planes[zone] = known;
    }
    return known;
  }

  private int length(int zone) {
    return Math.min(ValueScan.STRETCH, count - zone * ValueScan.STRETCH);
  }
}
