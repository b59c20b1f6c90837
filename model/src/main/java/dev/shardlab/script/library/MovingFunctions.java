package dev.shardlab.script.library;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Functions of a window of values, oldest first. All but the extremes pass over a NaN. */
public final class MovingFunctions {
  private MovingFunctions() {}

  static double min(double[] window) {
    return Arrays.stream(window).min().orElse(Double.NaN);
  }

  static double max(double[] window) {
    return Arrays.stream(window).max().orElse(Double.NaN);
  }

  static double sum(double[] window) {
    return known(window).sum();
  }

  public static double unweightedAvg(double[] window) {
    return known(window).reduce(0, Double::sum) / known(window).count();
  }

  static double stdDev(double[] window, double mean) {
    return Math.sqrt(
        known(window).reduce(0, (sum, value) -> sum + (value - mean) * (value - mean))
            / known(window).count());
  }

  /** The engines divide by one more than the sum of the weights. */
  public static double linearWeightedAvg(double[] window) {
    double[] values = known(window).toArray();
    double weighted =
        IntStream.range(0, values.length)
            .mapToDouble(i -> values[i] * (i + 1))
            .reduce(0, Double::sum);
    return values.length == 0
        ? Double.NaN
        : weighted / (1 + values.length * (values.length + 1.0) / 2);
  }

  public static double ewma(double[] window, double alpha) {
    return known(window)
        .reduce((average, value) -> blend(alpha, value, average))
        .orElse(Double.NaN);
  }

  /** The smoothed level. The engines do not add the trend to it. */
  public static double holt(double[] window, double alpha, double beta) {
    double[] values = known(window).toArray();
    double level = values.length == 0 ? Double.NaN : values[0];
    double trend = 0;
    for (int i = 1; i < values.length; i++) {
      double next = blend(alpha, values[i], level + trend);
      trend = blend(beta, next - level, trend);
      level = next;
    }
    return level;
  }

  static double blend(double weight, double recent, double past) {
    return weight * recent + (1 - weight) * past;
  }

  static DoubleStream known(double[] window) {
    return Arrays.stream(window).filter(value -> !Double.isNaN(value));
  }
}
