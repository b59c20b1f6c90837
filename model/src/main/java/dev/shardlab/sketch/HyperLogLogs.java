package dev.shardlab.sketch;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/** A {@link HyperLogLog} for each bucket that has values. */
public final class HyperLogLogs {
  private final int precision;
  private @Nullable HyperLogLog[] sketches = {};

  public HyperLogLogs(int precision) {
    this.precision = precision;
  }

  public HyperLogLog of(int bucket) {
    if (bucket >= sketches.length) {
      sketches = Arrays.copyOf(sketches, ArrayUtil.oversize(bucket + 1, Integer.BYTES));
    }
    HyperLogLog sketch = sketches[bucket];
    if (sketch == null) {
      sketch = new HyperLogLog(precision);
      sketches[bucket] = sketch;
    }
    return sketch;
  }

  /** Adds each {@link HyperLogLog#code} to its bucket. */
  public void addAll(int[] buckets, int[] codes, int count) {
    for (int i = 0; i < count; i++) {
      of(buckets[i]).add(codes[i]);
    }
  }
}
