package dev.shardlab.sketch;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/** A {@link HyperLogLog} for each bucket that has values. */
public final class HyperLogLogs {
  private final int precision;
  private @Nullable HyperLogLog[] sketches = {};

  /** The registers of the sketches that have them, one step nearer to the inner loop. */
  private byte[][] registers = {};

  public HyperLogLogs(int precision) {
    this.precision = precision;
  }

  public HyperLogLog of(int bucket) {
    reserve(bucket + 1);
    HyperLogLog sketch = sketches[bucket];
    if (sketch == null) {
      sketch = new HyperLogLog(precision);
      sketches[bucket] = sketch;
    }
    return sketch;
  }

  /** Adds each {@link HyperLogLog#code} to its bucket, which is below {@code limit}. */
  public void addAll(int[] buckets, int limit, int[] codes, int count) {
    reserve(limit);
    for (int next = addWhileDense(buckets, codes, 0, count);
        next < count;
        next = addWhileDense(buckets, codes, next + 1, count)) {
      HyperLogLog sketch = of(buckets[next]);
      sketch.add(codes[next]);
      if (sketch.isDense()) {
        registers[buckets[next]] = sketch.registers();
      }
    }
  }

  /** Returns the row at which it stopped. It makes no calls, which keeps the loop tight. */
  private int addWhileDense(int[] buckets, int[] codes, int from, int to) {
    byte[][] byBucket = registers;
    int bits = precision;
    for (int i = from; i < to; i++) {
      byte[] dense = byBucket[buckets[i]];
      if (dense == null) {
        return i;
      }
      HyperLogLog.raise(dense, bits, codes[i]);
    }
    return to;
  }

  private void reserve(int buckets) {
    if (buckets > sketches.length) {
      sketches = Arrays.copyOf(sketches, ArrayUtil.oversize(buckets, Integer.BYTES));
      registers = Arrays.copyOf(registers, sketches.length);
    }
  }
}
