package dev.shardlab.aggregation.values;

import com.carrotsearch.hppc.BitMixer;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/**
 * A costly function that remembers its recent results during one search. It serves values that
 * often repeat, such as the points of a few cities, and costs others little.
 */
public final class MemoizedFunction {
  private static final int SLOTS = 1024;

  private final LongUnaryOperator function;
  private long[] arguments = {};
  private long[] results = {};

  public MemoizedFunction(LongUnaryOperator function) {
    this.function = function;
  }

  /** Replaces each of the first {@code count} values by its result. */
  public void apply(long[] values, int count) {
    if (arguments.length == 0 && count > 0) {
      arguments = new long[SLOTS];
      results = new long[SLOTS];
      Arrays.fill(arguments, values[0]);
      Arrays.fill(results, function.applyAsLong(values[0]));
    }
    for (int i = 0; i < count; i++) {
      int slot = BitMixer.mixPhi(values[i]) & (SLOTS - 1);
      if (arguments[slot] != values[i]) {
        arguments[slot] = values[i];
        results[slot] = function.applyAsLong(values[i]);
      }
      values[i] = results[slot];
    }
  }
}
