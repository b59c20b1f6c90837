package dev.shardlab.accuracy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.result.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares two answers that have no buckets. */
final class Metrics {
  private Metrics() {}

  static Comparison.Metric compare(Outline outline, Result.Metric answer, Result.Metric truth) {
    Map<String, Double> reported = numbers(answer);
    Map<String, Double> exact = numbers(truth);
    Set<String> names = new LinkedHashSet<>(exact.keySet());
    names.addAll(reported.keySet());
    List<Value> values = new ArrayList<>(names.size());
    Map<String, Comparison.Printed> printed = new HashMap<>();
    for (String name : names) {
      values.add(new Value(name, finite(reported.get(name)), finite(exact.get(name))));
      JsonNode reportedText = answer.body().findValue(name + "_as_string");
      JsonNode trueText = reportedText == null ? null : truth.body().findValue(name + "_as_string");
      if (reportedText != null && trueText != null) {
        printed.put(name, new Comparison.Printed(reportedText.asText(), trueText.asText()));
      }
    }
    List<String> trueKeys = keys(truth.body());
    List<String> reportedKeys = keys(answer.body());
    return new Comparison.Metric(
        outline,
        values,
        printed,
        trueKeys.isEmpty() && reportedKeys.isEmpty()
            ? null
            : new Comparison.Keys(reportedKeys, trueKeys));
  }

  /** Answers such as {@code geo_bounds} have numbers that no path can name. */
  private static Map<String, Double> numbers(Result.Metric metric) {
    if (!metric.values().isEmpty() || metric.body().has("hits")) {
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
  }

  private static List<String> keys(JsonNode body) {
    return body.has("hits")
        ? body.path("hits").path("hits").valueStream().map(hit -> hit.path("_id").asText()).toList()
        : body.path("keys").valueStream().map(JsonNode::asText).toList();
  }

  private static double finite(@Nullable Double value) {
    return value != null && Double.isFinite(value) ? value : Double.NaN;
  }
}
