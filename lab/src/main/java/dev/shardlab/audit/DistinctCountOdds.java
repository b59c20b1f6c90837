package dev.shardlab.audit;

import dev.shardlab.sketch.HyperLogLog;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/**
 * A distinct count errs alike however its documents are spread, since only the hashes of its values
 * matter. So its odds are drawn over other values: the engine's sketch is filled with random ones.
 */
public final class DistinctCountOdds {
  private static final int DRAWS = 200;

  /** From so many values for each register on, the relative error no longer changes. */
  private static final int VALUES_A_REGISTER = 6;

  /**
   * @param right the chance of no false alarm and no missed one
   * @param falseAlarms how many to expect, as is {@code missed}
   */
  public record Odds(double right, double falseAlarms, double missed) {}

  private DistinctCountOdds() {}

  /** Only counts near the threshold can cross it, so the errors are drawn at that count. */
  static Odds of(double[] trueCounts, Threshold threshold, int precision) {
    long values =
        (long) Math.max(1, Math.min(threshold.limit(), (double) (VALUES_A_REGISTER << precision)));
    SplittableRandom random = new SplittableRandom(0);
    double[] factors = new double[DRAWS];
    for (int draw = 0; draw < DRAWS; draw++) {
      HyperLogLog sketch = new HyperLogLog(precision);
      random.longs(values).forEach(hash -> sketch.add(HyperLogLog.code(hash)));
      factors[draw] = (double) sketch.result().count() / (double) values;
    }
    double right = 1;
    double falseAlarms = 0;
    double missed = 0;
    for (double count : trueCounts) {
      boolean isDue = threshold.isCrossedBy(count);
      double flips =
          (double)
                  DoubleStream.of(factors)
                      .filter(factor -> threshold.isCrossedBy(Math.rint(count * factor)) != isDue)
                      .count()
              / DRAWS;
      right *= 1 - flips;
      falseAlarms += isDue ? 0 : flips;
      missed += isDue ? flips : 0;
    }
    return new Odds(right, falseAlarms, missed);
  }
}
