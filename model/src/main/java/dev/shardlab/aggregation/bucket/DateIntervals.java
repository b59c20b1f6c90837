package dev.shardlab.aggregation.bucket;

import dev.shardlab.column.Encoding;
import dev.shardlab.time.Interval;
import dev.shardlab.time.Rounding;
import java.util.stream.LongStream;

/**
 * The buckets of a date histogram on one shard.
 *
 * @param first the least key that the hard bounds allow
 * @param end the first key past them
 */
record DateIntervals(Rounding rounding, Encoding encoding, long first, long end)
    implements Intervals {
  DateIntervals(Rounding rounding, Encoding encoding) {
    this(rounding, encoding, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  @Override
  public long key(long value) {
    return rounding.round(millis(value));
  }

  @Override
  public long lastAlike(long value, long max) {
    long next = rounding.endOfRun(millis(value));
    if (next == Long.MAX_VALUE || next > millis(max)) {
      return max;
    }
    return encoding.equals(Encoding.LONG)
        ? next - 1
        : RangeTable.lastPassing(value, max, other -> millis(other) < next);
  }

  /** A zone's clocks may change twice a year, however long the interval. */
  @Override
  public double bucketsBetween(long min, long max) {
    return ((double) millis(max) - (double) millis(min))
        / (double) Math.min(rounding.interval().shortestMillis(), 180 * Interval.DAY_MILLIS);
  }

  @Override
  public boolean allows(long key) {
    return key >= first && key < end;
  }

  @Override
  public LongStream keysOver(long lower, long upper) {
    // An open end is the least or the greatest long, which rounding would overflow.
    long from = key(Math.max(Math.max(lower, first), Long.MIN_VALUE / 2));
    long last = key(Math.min(Math.min(upper, end), Long.MAX_VALUE / 2));
    return LongStream.iterate(from, key -> key <= last, rounding::next);
  }

  long millis(long value) {
    return millis(value, encoding);
  }

  /** Any number can be read as a date. Its fraction is cut off. */
  static long millis(long value, Encoding encoding) {
    return encoding.kind() == Encoding.Kind.LONG ? value : (long) encoding.toDouble(value);
  }
}
