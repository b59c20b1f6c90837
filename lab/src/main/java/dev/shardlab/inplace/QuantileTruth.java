package dev.shardlab.inplace;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.shardlab.aggregation.metric.Boxplot;
import dev.shardlab.aggregation.metric.MedianAbsoluteDeviation;
import dev.shardlab.aggregation.metric.Percentiles;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Json;
import dev.shardlab.sketch.Digest;
import dev.shardlab.sketch.QuantileMethod;
import dev.shardlab.sketch.Quantiles;
import dev.shardlab.truth.PercentileFacts;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The truth of percentiles, their ranks, a box plot or a median absolute deviation. */
record QuantileTruth(RequestNode node, ValueRanks ranks) {
  /** An engine's definition reads values this close to a percentile's position. */
  private static final int NEIGHBOURS = 2;

  CompletableFuture<Result> find(@Nullable Result answer) {
    Map<String, Double> reported =
        answer instanceof Result.Metric metric ? metric.values() : Map.of();
    DoubleStream guesses = reported.values().stream().mapToDouble(Double::doubleValue);
    if (node.step() instanceof Percentiles own) {
      return ranks.read(
          own.ranks() ? own.keys().keys().stream().mapToDouble(Double::doubleValue) : guesses,
          values -> percentiles(own, values, reported));
    }
    if (node.step() instanceof Boxplot own) {
      return ranks.read(guesses, values -> result(boxplot(values), values, own.method(), reported));
    }
    if (node.step() instanceof MedianAbsoluteDeviation) {
      return deviation(guesses)
          .thenApply(
              value ->
                  new Result.Metric(
                      node.kind(), Json.object(), Map.of(Result.Metric.VALUE, value)));
    }
    throw new Unsettled("Shardlab does not support one of its options");
  }

  private Result percentiles(Percentiles own, SortedValues values, Map<String, Double> reported) {
    Map<String, Double> truth = new LinkedHashMap<>();
    for (double key : own.keys().keys()) {
      truth.put(String.valueOf(key), own.ranks() ? rank(values, key) : values.percentile(key));
    }
    return result(truth, values, own.method(), reported);
  }

  private static Map<String, Double> boxplot(SortedValues values) {
    double first = values.percentile(25);
    double third = values.percentile(75);
    double reach = Boxplot.WHISKER_REACH * (third - first);
    Map<String, Double> truth = new LinkedHashMap<>();
    truth.put("min", values.at(0));
    truth.put("max", values.at(values.count() - 1));
    truth.put("q1", first);
    truth.put("q2", values.percentile(50));
    truth.put("q3", third);
    truth.put("lower", values.at(values.countUpTo(Math.nextDown(first - reach))));
    truth.put("upper", values.at(values.countUpTo(third + reach) - 1));
    return truth;
  }

  private CompletableFuture<Double> deviation(DoubleStream guesses) {
    return ranks
        .read(DoubleStream.empty(), values -> values.percentile(50))
        .thenCompose(
            median ->
                ranks
                    .readOn(values -> values)
                    .thenCompose(
                        values -> {
                          if (values.count() == 0) {
                            return completedFuture(Double.NaN);
                          }
                          return values.count() <= PercentileFacts.MOST_READ_BY_DEFINITION
                                  && values.isComplete()
                              ? completedFuture(digest(values).medianAbsoluteDeviation())
                              : ranks
                                  .ofDistancesFrom(median)
                                  .read(guesses, distances -> distances.percentile(50));
                        }));
  }

  /**
   * Adds where the reported values truly rank, and what the engine's definition alone would give.
   */
  private Result result(
      Map<String, Double> truth,
      SortedValues values,
      QuantileMethod method,
      Map<String, Double> reported) {
    Map<String, Double> trueRanks = new HashMap<>();
    Map<String, Double> byDefinition = new HashMap<>();
    Quantiles.ReadOut lossless =
        values.count() > 0
                && values.count() <= PercentileFacts.MOST_READ_BY_DEFINITION
                && !reported.isEmpty()
            ? method.readLossless(digest(values))
            : null;
    for (String name : truth.keySet()) {
      double percent = PercentileFacts.percentOf(node.outline(), name);
      if (!Double.isNaN(percent) && Double.isFinite(reported.getOrDefault(name, Double.NaN))) {
        trueRanks.put(name, rank(values, reported.getOrDefault(name, Double.NaN)));
      }
      if (lossless != null && !Double.isNaN(percent)) {
        lookAround(values, (long) (percent / 100 * values.count()));
        byDefinition.put(name, lossless.percentile(percent));
      } else if (lossless != null && node.kind().equals("percentile_ranks")) {
        double value = Double.parseDouble(name);
        lookAround(values, values.countUpTo(Math.nextDown(value)));
        lookAround(values, values.countUpTo(value));
        byDefinition.put(name, lossless.rank(value));
      }
    }
    return new Result.Metric(
        node.kind(), Json.object(), truth, new PercentileFacts(trueRanks, byDefinition));
  }

  private static void lookAround(SortedValues values, long position) {
    for (long near = position - NEIGHBOURS;
        position >= 0 && near <= position + NEIGHBOURS;
        near++) {
      values.at(near);
    }
  }

  private static double rank(SortedValues values, double value) {
    return 100.0 * values.countUpTo(value) / values.count();
  }

  private static Digest digest(SortedValues values) {
    double[] all = values.filledIn();
    long[] weights = new long[all.length];
    Arrays.fill(weights, 1);
    return new Digest(QuantileMethod.EXACT, 0, all, weights, all[0], all[all.length - 1], 0);
  }
}
