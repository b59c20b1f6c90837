package dev.shardlab.aggregation.bucket;

import java.util.stream.LongStream;

/** Gives each value of a histogram the key of its bucket. Keys sort as their buckets do. */
interface Intervals {
  long key(long value);

  /**
   * The greatest value, up to {@code max}, such that all from {@code value} to it have the same
   * key.
   */
  long lastAlike(long value, long max);

  /** About how many buckets lie between two values. */
  double bucketsBetween(long min, long max);

  /** Whether a bucket is within the {@code hard_bounds}. */
  boolean allows(long key);

  /** The keys of the buckets that a range field's value overlaps, within the hard bounds. */
  LongStream keysOver(long lower, long upper);
}
