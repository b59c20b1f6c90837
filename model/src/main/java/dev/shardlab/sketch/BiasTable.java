package dev.shardlab.sketch;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;

/** The published corrections to HyperLogLog's raw estimate at one precision. */
final class BiasTable {
  private static final int NEIGHBOURS = 6;
  private static final Properties FIGURES = load();
  private static final Map<Integer, BiasTable> BY_PRECISION = new ConcurrentHashMap<>();

  private final double linearCountingLimit;
  private final double[] estimates;
  private final double[] biases;

  private BiasTable(int precision) {
    linearCountingLimit = figures(precision + ".threshold")[0];
    estimates = figures(precision + ".estimates");
    biases = figures(precision + ".biases");
  }

  static BiasTable of(int precision) {
    return BY_PRECISION.computeIfAbsent(precision, BiasTable::new);
  }

  boolean prefersLinearCounting(long count) {
    return count <= linearCountingLimit;
  }

  /** The mean bias of the nearest raw estimates, weighted by their nearness. */
  double biasAt(double estimate) {
    int end = 0;
    for (; end < estimates.length; end++) {
      if (estimates[end] == estimate) {
        return biases[end];
      }
      if (end >= NEIGHBOURS && nearness(end - NEIGHBOURS, estimate) >= nearness(end, estimate)) {
        break;
      }
    }
    int first = end - NEIGHBOURS;
    double weighted = 0;
    double total = 0;
    for (int i = 0; i < NEIGHBOURS; i++) {
      // The engines keep the weights in a ring and do not unwind it, so the pairs are rotated.
      double weight = nearness(first + Math.floorMod(i - first, NEIGHBOURS), estimate);
      weighted += weight * biases[first + i];
      total += weight;
    }
    return weighted / total;
  }

  private double nearness(int index, double estimate) {
    return 1 / Math.abs(estimates[index] - estimate);
  }

  private static double[] figures(String key) {
    return Arrays.stream(FIGURES.getProperty(key, "").split(" "))
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  private static Properties load() {
    try (InputStream file = BiasTable.class.getResourceAsStream("hyperloglog-bias.properties")) {
      Properties figures = new Properties();
      figures.load(file);
      return figures;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
