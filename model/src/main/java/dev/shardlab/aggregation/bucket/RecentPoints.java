package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.BitMixer;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/**
 * A costly function of a point that remembers its recent results. Points mostly stand for cities,
 * shops or sensors, and so repeat.
 */
final class RecentPoints implements StepCollector.Measure {
  private static final int SLOTS = 1024;

  private final LongUnaryOperator function;
  private final long[] points = new long[SLOTS];
  private final long[] results = new long[SLOTS];

  RecentPoints(LongUnaryOperator function) {
    this.function = function;
    Arrays.fill(results, function.applyAsLong(0));
  }

  @Override
  public void apply(long[] values, int count) {
    for (int i = 0; i < count; i++) {
      int slot = BitMixer.mixPhi(values[i]) & (SLOTS - 1);
      if (points[slot] != values[i]) {
        points[slot] = values[i];
        results[slot] = function.applyAsLong(values[i]);
      }
      values[i] = results[slot];
    }
  }
}
