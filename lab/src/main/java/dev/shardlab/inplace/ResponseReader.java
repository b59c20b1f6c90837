package dev.shardlab.inplace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.json.Json;
import dev.shardlab.question.Outline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Reads the {@code aggregations} of a response into the tree that pipelines and comparisons take.
 */
public final class ResponseReader {
  private static final Set<String> ONE_BUCKET =
      Set.of(
          "filter",
          "global",
          "missing",
          "nested",
          "reverse_nested",
          "children",
          "parent",
          "sampler",
          "diversified_sampler",
          "random_sampler");

  private ResponseReader() {}

  /**
   * @param parent the object that has each result under its name
   */
  public static Results results(List<Outline> outlines, JsonNode parent) {
    List<Results.Entry> entries = new ArrayList<>(outlines.size());
    for (Outline outline : outlines) {
      if (parent.path(outline.name()).isObject()) {
        entries.add(
            new Results.Entry(outline.name(), result(outline, parent.path(outline.name())), null));
      }
    }
    return entries.isEmpty() ? Results.NONE : new Results(entries);
  }

  static Result result(Outline outline, JsonNode json) {
    if (ONE_BUCKET.contains(outline.kind())) {
      return new Result.Single(
          outline.kind(), json.path("doc_count").asLong(), results(outline.children(), json));
    }
    ObjectNode own = copyWithout(json, name -> name.equals("meta") || name.equals("buckets"));
    if (!json.has("buckets")) {
      return new Result.Metric(outline.kind(), own, values(outline.kind(), own));
    }
    List<Bucket> buckets = new ArrayList<>();
    byKey(json).forEach((key, bucket) -> buckets.add(bucket(outline, key, bucket)));
    return new Result.Buckets(outline.kind(), own, buckets, json.path("buckets").isObject());
  }

  /** A list's buckets in order, by what {@link Bucket#key} is for them. */
  static Map<Object, JsonNode> byKey(JsonNode list) {
    Map<Object, JsonNode> buckets = new LinkedHashMap<>();
    JsonNode all = list.path("buckets");
    all.forEachEntry(
        (name, bucket) -> buckets.put(bucket.has("key") ? key(bucket.path("key")) : name, bucket));
    for (int position = 0; all.isArray() && position < all.size(); position++) {
      JsonNode bucket = all.get(position);
      Object key = bucket.has("key") ? key(bucket.path("key")) : String.valueOf(position);
      // Two ranges may have one name.
      buckets.put(buckets.containsKey(key) ? key + " #" + position : key, bucket);
    }
    return buckets;
  }

  static Bucket bucket(Outline outline, Object key, JsonNode json) {
    ObjectNode fields =
        copyWithout(
            json,
            name ->
                name.equals("doc_count")
                    || outline.children().stream().anyMatch(child -> child.name().equals(name)));
    JsonNode written = fields.path("key");
    String label = key.toString();
    JsonNode filters = outline.options().path("filters");
    if (filters.isArray() && label.equals(String.valueOf(filters.size()))) {
      label = outline.options().path("other_bucket_key").asText("_other_");
    } else if (fields.has("key_as_string")) {
      label = fields.path("key_as_string").asText();
    } else if (written.isArray()) {
      label = written.valueStream().map(JsonNode::asText).collect(Collectors.joining("|"));
    } else if (written.isObject()) {
      label =
          written
              .propertyStream()
              .map(part -> part.getKey() + "=" + part.getValue().asText())
              .collect(Collectors.joining(", ", "{", "}"));
    }
    return new Bucket(
        key, label, json.path("doc_count").asLong(), fields, results(outline.children(), json));
  }

  /** At every depth. */
  public static long bucketCount(Result result) {
    Function<Results, Long> inside =
        level -> level.entries().stream().mapToLong(entry -> bucketCount(entry.result())).sum();
    if (result instanceof Result.Buckets list) {
      return list.buckets().stream().mapToLong(bucket -> 1 + inside.apply(bucket.children())).sum();
    }
    return result instanceof Result.Single single ? inside.apply(single.children()) : 0;
  }

  static Object key(JsonNode key) {
    if (key.isContainerNode()) {
      return key.valueStream().map(part -> part.isNull() ? "\0" : key(part).toString()).toList();
    }
    if (key.isIntegralNumber()) {
      return key.canConvertToLong() ? (Object) key.asLong() : key.bigIntegerValue();
    }
    return key.isNumber() ? (Object) key.asDouble() : key.asText();
  }

  /** The numbers that paths can name. The least of nothing sorts as infinity, as in the engines. */
  private static Map<String, Double> values(String kind, JsonNode body) {
    Map<String, Double> values = new LinkedHashMap<>();
    if (kind.equals("top_metrics")) {
      body.at("/top/0/metrics")
          .forEachEntry((name, value) -> values.put(name, value.asDouble(Double.NaN)));
    } else if (body.path("values").isArray()) {
      body.path("values")
          .forEach(
              entry ->
                  values.put(
                      String.valueOf(entry.path("key").asDouble()),
                      number("", entry.path("value"))));
    } else if (!kind.matches("geo_.*|matrix_stats")) {
      JsonNode numbers = body.has("values") ? body.path("values") : body;
      numbers.forEachEntry(
          (name, value) -> {
            if (!name.endsWith("_as_string") && !value.isContainerNode()) {
              values.put(name, number(name.equals(Result.Metric.VALUE) ? kind : name, value));
            }
          });
      body.path("std_deviation_bounds")
          .forEachEntry((name, value) -> values.put("std_" + name, number("", value)));
    }
    return values;
  }

  private static double number(String name, JsonNode value) {
    if (!value.isNull()) {
      return value.asDouble(Double.NaN);
    }
    return switch (name) {
      case "min" -> Double.POSITIVE_INFINITY;
      case "max" -> Double.NEGATIVE_INFINITY;
      case "sum_of_squares" -> 0;
      default -> Double.NaN;
    };
  }

  private static ObjectNode copyWithout(JsonNode json, Predicate<String> unwanted) {
    ObjectNode copy = Json.object();
    json.forEachEntry(
        (name, value) -> {
          if (!unwanted.test(name)) {
            copy.set(name, value);
          }
        });
    return copy;
  }
}
