package dev.shardlab.aggregation.metric;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Count, least, greatest, mean and sum. */
public record Stats(ValuesSource source) implements SummaryMetric {
  private static final Map<String, ToDoubleFunction<Summary>> OF_VALUES = ofValues();
  static final Map<String, ToDoubleFunction<Summary>> BASICS = basics();

  static Stats parse(Options options, Definition definition) {
    return new Stats(ValuesSource.parse(options, definition));
  }

  /** The answer for a summary, which may also be one of buckets. */
  public static Result.Metric result(String type, Summary summary) {
    return result(type, body(summary), summary, BASICS);
  }

  @Override
  public Set<Part> parts() {
    return Set.of(Part.COUNT, Part.SUM, Part.EXTREMES);
  }

  @Override
  public Map<String, ToDoubleFunction<Summary>> statistics() {
    return BASICS;
  }

  @Override
  public Result finish(Summary summary, Reduction reduction) {
    return result("stats", summary.scaledUp(reduction.sampling()));
  }

  private static Map<String, ToDoubleFunction<Summary>> ofValues() {
    Map<String, ToDoubleFunction<Summary>> statistics = new LinkedHashMap<>();
    statistics.put("min", Summary::min);
    statistics.put("max", Summary::max);
    statistics.put("avg", Summary::avg);
    statistics.put("sum", Summary::sum);
    return statistics;
  }

  private static Map<String, ToDoubleFunction<Summary>> basics() {
    Map<String, ToDoubleFunction<Summary>> statistics = new LinkedHashMap<>();
    statistics.put("count", Summary::count);
    statistics.putAll(OF_VALUES);
    return Collections.unmodifiableMap(statistics);
  }

  static ObjectNode body(Summary summary) {
    ObjectNode body = Json.object().put("count", summary.count());
    showNumbers(body, summary, OF_VALUES);
    showStrings(body, summary, OF_VALUES, "_as_string");
    return body.put("sum", summary.sum());
  }

  static void showNumbers(
      ObjectNode body, Summary summary, Map<String, ToDoubleFunction<Summary>> statistics) {
    statistics.forEach(
        (name, statistic) ->
            body.put(name, summary.count() == 0 ? null : statistic.applyAsDouble(summary)));
  }

  static void showStrings(
      ObjectNode body,
      Summary summary,
      Map<String, ToDoubleFunction<Summary>> statistics,
      String suffix) {
    if (hasStrings(summary)) {
      statistics.forEach(
          (name, statistic) ->
              body.set(
                  name + suffix,
                  formatted(name, statistic.applyAsDouble(summary), summary.format())));
    }
  }

  /** The engines forget to quote booleans and unsigned longs, except in deviations and bounds. */
  private static JsonNode formatted(String name, double value, ValueFormat format) {
    boolean quoted =
        name.startsWith("std_") || name.startsWith("upper") || name.startsWith("lower");
    return quoted ? TextNode.valueOf(format.format(value)) : format.toJson(value);
  }

  static boolean hasStrings(Summary summary) {
    return summary.count() > 0 && MetricUtil.formats(summary.format());
  }

  static Result.Metric result(
      String type,
      ObjectNode body,
      Summary summary,
      Map<String, ToDoubleFunction<Summary>> statistics) {
    Map<String, Double> values = new LinkedHashMap<>();
    statistics.forEach((name, statistic) -> values.put(name, statistic.applyAsDouble(summary)));
    return new Result.Metric(type, body, values);
  }
}
