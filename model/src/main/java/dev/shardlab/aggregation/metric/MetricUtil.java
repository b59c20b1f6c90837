package dev.shardlab.aggregation.metric;

import com.carrotsearch.hppc.IntDoubleHashMap;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.EngineException;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/** What all metrics do alike in parsing, ordering and answering. */
public final class MetricUtil {
  static final String VALUE = Result.Metric.VALUE;

  private MetricUtil() {}

  /** The source of a metric that shows no value of its field, and so takes no format. */
  static ValuesSource unformattedSource(Options options, Definition definition) {
    refuse(options, "format");
    return ValuesSource.parse(options, definition);
  }

  /** Refuses an option that {@link ValuesSource#parse} would accept. */
  static void refuse(Options options, String name) {
    if (options.has(name)) {
      throw options.error("unknown field [" + name + "]");
    }
  }

  /** Call before the option is read, which takes a JSON null for an absent option. */
  static void refuseNull(Options options, String name) {
    if (options.unread().contains(name) && !options.has(name)) {
      throw options.invalid(name, "a value");
    }
  }

  /** Refuses a negative setting, in the words that clients of the engines look for. */
  static void requireNotNegative(
      Options options, String name, Number value, Definition definition) {
    if (!(value.doubleValue() >= 0)) {
      throw outOfRange(options, name, "greater than or equal to 0", value, definition);
    }
  }

  static EngineException outOfRange(
      Options options, String name, String range, Number value, Definition definition) {
    return options.error(
        "[%s] must be %s. Found [%s] in [%s]".formatted(name, range, value, definition.name()));
  }

  /** Whether values are shown a second time, formatted. */
  static boolean formats(ValueFormat format) {
    return !(format instanceof ValueFormat.Raw);
  }

  static <P> List<P> each(int[] buckets, IntFunction<P> partial) {
    List<P> partials = new ArrayList<>(buckets.length);
    for (int bucket : buckets) {
      partials.add(partial.apply(bucket));
    }
    return partials;
  }

  /** What the rest of an order's path selects among a metric's values. */
  static <T> T select(List<String> path, Map<String, T> choices) {
    String name = path.isEmpty() ? VALUE : String.join(".", path);
    T choice = choices.getOrDefault(name, choices.get(name + ".0"));
    if (choice == null) {
      throw Result.invalidOrder("the metric has no value [" + name + "], only " + choices.keySet());
    }
    return choice;
  }

  static Map<String, Double> named(List<String> names, double... values) {
    Map<String, Double> named = new LinkedHashMap<>();
    names.forEach(name -> named.put(name, values[named.size()]));
    return named;
  }

  /** Asks once for each bucket, however often a sort compares it. */
  public static IntToDoubleFunction remembered(IntToDoubleFunction costly) {
    IntDoubleHashMap known = new IntDoubleHashMap();
    return bucket -> {
      if (!known.containsKey(bucket)) {
        known.put(bucket, costly.applyAsDouble(bucket));
      }
      return known.get(bucket);
    };
  }

  /** The answer {@code {"value": ...}}, which shows null unless the value is {@code present}. */
  static Result.Metric single(String type, double value, boolean present, ValueFormat format) {
    ObjectNode body = Json.object();
    show(body, VALUE, value, present, format);
    return new Result.Metric(type, body, Map.of(VALUE, value));
  }

  static Result.Metric count(String type, long count) {
    return new Result.Metric(type, Json.object().put(VALUE, count), Map.of(VALUE, (double) count));
  }

  static void show(
      ObjectNode body, String name, double value, boolean present, ValueFormat format) {
    if (!present) {
      body.putNull(name);
      return;
    }
    body.put(name, value);
    if (formats(format)) {
      body.put(name + "_as_string", format.format(value));
    }
  }
}
