package dev.shardlab.aggregation.metric;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Count, least, greatest, mean and sum. */
public record Stats(ValuesSource source) implements SummaryMetric {
  static Stats parse(Options options, Definition definition) {
    return new Stats(ValuesSource.parse(options, definition));
  }

  /** The answer for a summary, which may also be one of buckets. */
  public static Result.Metric result(String type, Summary summary) {
    return result(type, body(summary), summary, basics());
  }

  @Override
  public Set<Part> parts() {
    return Set.of(Part.COUNT, Part.SUM, Part.EXTREMES);
  }

  @Override
  public Map<String, ToDoubleFunction<Summary>> statistics() {
    return basics();
  }

  @Override
  public Result finish(Summary summary, Reduction reduction) {
    return result("stats", summary);
  }

  static Map<String, ToDoubleFunction<Summary>> basics() {
    Map<String, ToDoubleFunction<Summary>> statistics = new LinkedHashMap<>();
    statistics.put("count", Summary::count);
    statistics.put("min", Summary::min);
    statistics.put("max", Summary::max);
    statistics.put("avg", Summary::avg);
    statistics.put("sum", Summary::sum);
    return statistics;
  }

  static ObjectNode body(Summary summary) {
    ObjectNode body = Json.object().put("count", summary.count());
    Map<String, ToDoubleFunction<Summary>> shown = basics();
    shown.remove("count");
    showNumbers(body, summary, shown);
    showStrings(body, summary, shown, "_as_string");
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
              body.put(name + suffix, summary.format().format(statistic.applyAsDouble(summary))));
    }
  }

  static boolean hasStrings(Summary summary) {
    return summary.count() > 0 && !summary.format().isRaw();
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
