package dev.shardlab.aggregation.pipeline;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The shapes of pipelines' results. */
final class PipelineResults {
  static final String VALUE = Result.Metric.VALUE;

  private PipelineResults() {}

  static ValueFormat format(Options options) {
    String pattern = options.string("format");
    return pattern == null ? new ValueFormat.Raw() : new ValueFormat.Decimal(pattern);
  }

  static Result.Metric simple(double value, ValueFormat format) {
    return new Result.Metric(
        "simple_value", show(Json.object(), VALUE, value, format), Map.of(VALUE, value));
  }

  static ObjectNode show(ObjectNode body, String name, double value, ValueFormat format) {
    return show(body, name, name, value, format);
  }

  static Result.Metric percentiles(
      String type,
      List<Double> percents,
      DoubleUnaryOperator percentile,
      boolean keyed,
      ValueFormat format) {
    Map<String, Double> values = new LinkedHashMap<>();
    ObjectNode byPercent = Json.object();
    ArrayNode listed = Json.array();
    for (double percent : percents) {
      String name = String.valueOf(percent);
      double value = percentile.applyAsDouble(percent);
      values.put(name, value);
      show(
          keyed ? byPercent : listed.addObject().put("key", percent),
          keyed ? name : VALUE,
          name,
          value,
          format);
    }
    return new Result.Metric(type, Json.object().set("values", keyed ? byPercent : listed), values);
  }

  /** Gives each bucket the result for its position, if there is one. Positions come in order. */
  static Result.Buckets addToEach(
      String name, Result.Buckets parent, IntFunction<@Nullable Result> resultAt) {
    List<Bucket> buckets = new ArrayList<>(parent.buckets().size());
    for (Bucket bucket : parent.buckets()) {
      Result result = resultAt.apply(buckets.size());
      buckets.add(
          result == null ? bucket : bucket.withChildren(bucket.children().plus(name, result)));
    }
    return parent.withBuckets(buckets);
  }

  private static ObjectNode show(
      ObjectNode body, String name, String textName, double value, ValueFormat format) {
    if (!Double.isFinite(value)) {
      return body.putNull(name);
    }
    body.put(name, value);
    return format instanceof ValueFormat.Raw
        ? body
        : body.put(textName + "_as_string", format.format(value));
  }
}
