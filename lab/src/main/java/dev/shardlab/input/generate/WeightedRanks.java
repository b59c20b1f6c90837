package dev.shardlab.input.generate;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;

/** Draws ranks from 0 up, each as often as its weight says. */
final class WeightedRanks {
  /** The table takes eight bytes a rank. */
  static final int MOST = 10_000_000;

  private final double[] cumulative;

  WeightedRanks(int count, IntToDoubleFunction weight) {
    cumulative = new double[count];
    double sum = 0;
    for (int rank = 0; rank < count; rank++) {
      sum += weight.applyAsDouble(rank);
      cumulative[rank] = sum;
    }
  }

  static WeightedRanks zipf(long count, double exponent) {
    return new WeightedRanks(
        (int) Math.max(1, Math.min(count, MOST)), rank -> StrictMath.pow(rank + 1.0, -exponent));
  }

  static WeightedRanks weighted(double... weights) {
    return new WeightedRanks(weights.length, rank -> weights[rank]);
  }

  int next(SplittableRandom random) {
    int found =
        Arrays.binarySearch(cumulative, random.nextDouble() * cumulative[cumulative.length - 1]);
    return found < 0 ? -found - 1 : found;
  }
}
