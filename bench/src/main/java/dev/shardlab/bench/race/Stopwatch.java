package dev.shardlab.bench.race;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.math3.stat.StatUtils;

/** Warms each runner up, then lets them take turns, so that a slow moment hits them alike. */
record Stopwatch(double warmUpSeconds, int rounds) {
  /** Each runner's median, in milliseconds. */
  <K> Map<K, Double> medians(Map<K, Runnable> runners) {
    Map<K, double[]> nanos = new LinkedHashMap<>();
    runners.forEach(
        (key, runner) -> {
          warmUp(runner);
          nanos.put(key, new double[rounds]);
        });
    for (int round = 0; round < rounds; round++) {
      for (Map.Entry<K, double[]> times : nanos.entrySet()) {
        times.getValue()[round] = (double) time(requireNonNull(runners.get(times.getKey())));
      }
    }
    Map<K, Double> medians = new LinkedHashMap<>();
    nanos.forEach((key, times) -> medians.put(key, StatUtils.percentile(times, 50) / 1e6));
    return medians;
  }

  private void warmUp(Runnable runner) {
    long spent = 0;
    while (spent < warmUpSeconds * 1e9) {
      spent += time(runner);
    }
  }

  private static long time(Runnable runner) {
    long start = System.nanoTime();
    runner.run();
    return System.nanoTime() - start;
  }
}
