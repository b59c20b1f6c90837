package dev.shardlab.aggregation.metric;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;

/**
 * The percents or values at which a distribution is read, in ascending order.
 *
 * @param names the distinct keys as text
 * @param keyed whether the answer is an object by key instead of an array
 */
public record QuantileKeys(List<Double> keys, List<String> names, boolean keyed) {
  private static final int MAX_KEYS = 10_000;

  /** Reads {@code keyed}, and the numbers of the option {@code name}. */
  static QuantileKeys parse(Options options, String name, List<Double> fallback) {
    MetricUtil.refuseNull(options, name);
    List<Double> keys;
    try {
      keys =
          options.has(name)
              ? options.strings(name).stream().map(Double::valueOf).sorted().toList()
              : fallback;
    } catch (NumberFormatException e) {
      throw options.invalid(name, "numbers");
    }
    if (keys.isEmpty() || keys.contains(Double.NaN)) {
      throw options.invalid(name, "one or more numbers");
    }
    if (keys.size() > MAX_KEYS) {
      throw options.error("[" + name + "] may have at most [" + MAX_KEYS + "] numbers");
    }
    return new QuantileKeys(
        keys, keys.stream().distinct().map(String::valueOf).toList(), options.flag("keyed", true));
  }

  /** A value for each of the {@link #names}. */
  double[] map(DoubleUnaryOperator reader) {
    return keys.stream().distinct().mapToDouble(reader::applyAsDouble).toArray();
  }

  Result.Metric result(String type, double[] values, Spread spread) {
    Map<String, Double> byName = MetricUtil.named(names(), values);
    boolean present = spread.distribution().count() > 0;
    ObjectNode body = Json.object();
    if (keyed) {
      ObjectNode object = body.putObject("values");
      byName.forEach(
          (name, value) -> MetricUtil.show(object, name, value, present, spread.format()));
    } else {
      ArrayNode array = body.putArray("values");
      for (Double key : keys) {
        double value = Objects.requireNonNull(byName.get(key.toString()));
        MetricUtil.show(
            array.addObject().put("key", key), MetricUtil.VALUE, value, present, spread.format());
      }
    }
    return new Result.Metric(type, body, byName, spread);
  }
}
