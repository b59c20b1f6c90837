package dev.shardlab.truth;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.metric.Spread;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.question.Outline;
import dev.shardlab.sketch.Digest;
import dev.shardlab.sketch.HdrCounts;
import dev.shardlab.sketch.QuantileMethod;
import dev.shardlab.sketch.Quantiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The truth of an aggregation that has no buckets. */
final class TrueMetric {

  private final Outline outline;
  private final Result.Metric truth;
  private final Map<String, Double> numbers;
  private final List<String> keys;

  /** Every value in order, for percentiles and their ranks. */
  private final @Nullable Digest sorted;

  private volatile @Nullable Map<String, Double> byDefinition;

  TrueMetric(Outline outline, Result.Metric truth) {
    this.outline = outline;
    this.truth = truth;
    this.numbers = numbers(truth);
    this.keys = keys(truth.body());
    this.sorted =
        truth.partial() instanceof Spread spread
                && spread.distribution() instanceof Digest digest
                && digest.means().length > 0
            ? digest
            : null;
  }

  Comparison.Metric compare(Result.Metric answer) {
    Map<String, Double> reported = numbers(answer);
    Set<String> names = new LinkedHashSet<>(numbers.keySet());
    names.addAll(reported.keySet());
    List<Value> values = new ArrayList<>(names.size());
    Map<String, Comparison.Printed> printed = new HashMap<>();
    for (String name : names) {
      values.add(value(name, finite(reported.get(name)), answer));
      JsonNode reportedText = answer.body().findValue(name + "_as_string");
      JsonNode trueText = reportedText == null ? null : truth.body().findValue(name + "_as_string");
      if (reportedText != null && trueText != null) {
        printed.put(name, new Comparison.Printed(reportedText.asText(), trueText.asText()));
      }
    }
    List<String> reportedKeys = keys(answer.body());
    return new Comparison.Metric(
        outline,
        values,
        printed,
        keys.isEmpty() && reportedKeys.isEmpty() ? null : new Comparison.Keys(reportedKeys, keys));
  }

  private Value value(String name, double reported, Result.Metric answer) {
    Value plain = new Value(name, reported, finite(numbers.get(name)));
    if (truth.partial() instanceof PercentileFacts facts) {
      return new Value(
          name,
          reported,
          plain.truth(),
          facts.trueRanks().getOrDefault(name, Double.NaN),
          plain.isRight() ? Double.NaN : facts.byDefinition().getOrDefault(name, Double.NaN));
    }
    if (hasOneValue(truth) && hasOneValue(answer) && name.matches("(variance|std_).*")) {
      // Any rounding would be an infinite share of a spread of zero.
      return new Value(name, reported, plain.truth(), Double.NaN, reported);
    }
    if (sorted == null || Double.isNaN(reported)) {
      return plain;
    }
    return new Value(
        name,
        reported,
        plain.truth(),
        Double.isNaN(PercentileFacts.percentOf(outline, name))
            ? Double.NaN
            : sorted.readOut().rank(reported),
        plain.isRight() ? Double.NaN : byDefinition(sorted, answer).getOrDefault(name, Double.NaN));
  }

  private static boolean hasOneValue(Result.Metric stats) {
    return stats.values().containsKey("variance") && stats.value("min").equals(stats.value("max"));
  }

  /** No setting changes an engine's definition, so the first answer's holds for all. */
  private Map<String, Double> byDefinition(Digest exact, Result.Metric answer) {
    Map<String, Double> known = byDefinition;
    if (known == null) {
      known = new HashMap<>();
      if (exact.means().length <= PercentileFacts.MOST_READ_BY_DEFINITION
          && answer.partial() instanceof Spread spread) {
        QuantileMethod method =
            spread.distribution() instanceof Digest digest
                ? digest.method()
                : ((HdrCounts) spread.distribution()).method();
        Quantiles.ReadOut readOut = method.readLossless(exact);
        for (String name : numbers.keySet()) {
          if (outline.kind().equals("percentile_ranks")) {
            known.put(name, readOut.rank(Double.parseDouble(name)));
          } else if (!Double.isNaN(PercentileFacts.percentOf(outline, name))) {
            known.put(name, readOut.percentile(PercentileFacts.percentOf(outline, name)));
          }
        }
      }
      byDefinition = known;
    }
    return known;
  }

  /** Answers such as {@code geo_bounds} have numbers that no path can name. */
  private static Map<String, Double> numbers(Result.Metric metric) {
    // A path can name a derivative's normalized_value even where the response has none.
    if (metric.values().containsKey("normalized_value") && !metric.body().has("normalized_value")) {
      return Map.of(Result.Metric.VALUE, metric.value(Result.Metric.VALUE).orElse(Double.NaN));
    }
    if (metric.body().has("hits") || !(metric.values().isEmpty() || metric.body().has("fields"))) {
      return metric.values();
    }
    Map<String, Double> numbers = new LinkedHashMap<>();
    metric.body().forEachEntry((name, value) -> flatten(name, value, numbers));
    return numbers;
  }

  private static void flatten(String path, JsonNode node, Map<String, Double> numbers) {
    if (node.isNumber()) {
      numbers.put(path, node.asDouble());
    }
    node.forEachEntry((name, value) -> flatten(path + "." + name, value, numbers));
    for (int index = 0; node.isArray() && index < node.size(); index++) {
      flatten(
          path + "." + node.get(index).path("name").asText(String.valueOf(index)),
          node.get(index),
          numbers);
    }
  }

  private static List<String> keys(JsonNode body) {
    return body.has("hits")
        ? body.path("hits").path("hits").valueStream().map(TrueMetric::nameOf).toList()
        : body.path("keys").valueStream().map(JsonNode::asText).toList();
  }

  /** A nested document has its root's id. */
  private static String nameOf(JsonNode hit) {
    return hit.path("_id").asText()
        + hit.path("_nested").findValues("offset").stream()
            .map(offset -> "[" + offset + "]")
            .collect(Collectors.joining());
  }

  private static double finite(@Nullable Double value) {
    return value != null && Double.isFinite(value) ? value : Double.NaN;
  }
}
