package dev.shardlab.script.library;

import java.util.Arrays;

/** Exponential smoothing of a level, a trend and a season of {@code period} values. */
public record HoltWinters(
    double alpha, double beta, double gamma, int period, boolean multiplicative) {
  /** Keeps a multiplicative model from dividing by zero. */
  private static final double PADDING = 1e-10;

  /** The forecast of the value after the window. */
  public double next(double[] window) {
    if (window.length > 0 && (period < 1 || window.length < 2L * period)) {
      throw new IllegalArgumentException(
          "Holt-Winters needs two whole periods of [%d] values, and the window has [%d]"
              .formatted(period, window.length));
    }
    double[] known =
        MovingFunctions.known(window)
            .map(value -> multiplicative ? value + PADDING : value)
            .toArray();
    return known.length == 0 ? Double.NaN : forecast(Arrays.copyOf(known, window.length));
  }

  private double forecast(double[] values) {
    double level = Arrays.stream(values, 0, period).reduce(0, Double::sum) / period;
    double trend = 0;
    double[] season = startingSeason(values, level);
    for (int i = period; i < values.length; i++) {
      double seasonal = season[i % period];
      double next =
          MovingFunctions.blend(
              alpha, multiplicative ? values[i] / seasonal : values[i] - seasonal, level + trend);
      // The additive season subtracts the trend from the level, as it does in the engines.
      season[i % period] =
          MovingFunctions.blend(
              gamma,
              multiplicative ? values[i] / (level + trend) : values[i] - (level - trend),
              seasonal);
      trend = MovingFunctions.blend(beta, next - level, trend);
      level = next;
    }
    double seasonal = season[values.length % period];
    return multiplicative ? (level + trend) * seasonal : level + trend + seasonal;
  }

  private double[] startingSeason(double[] values, double level) {
    return Arrays.stream(values, 0, period).map(value -> level == 0 ? 0 : value / level).toArray();
  }
}
