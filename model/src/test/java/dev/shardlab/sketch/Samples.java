package dev.shardlab.sketch;

import java.util.stream.IntStream;

/** Made-up numbers, which were also given to the real engines. */
public final class Samples {
  private Samples() {}

  /** All different below 10,007, skewed, and in no order. */
  public static double value(int index) {
    return Math.pow(index * 7919 % 10007, 2) / 1000;
  }

  static Quantiles.Recorder recorded(QuantileMethod method, long seed, double... values) {
    Quantiles.Recorder recorder = method.recorder(seed);
    recorder.addAll(values, values.length);
    return recorder;
  }

  static double[] values(int count) {
    return IntStream.range(0, count).mapToDouble(Samples::value).toArray();
  }
}
