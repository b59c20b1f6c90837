package dev.shardlab.lab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.question.Outline;
import dev.shardlab.text.Words;
import dev.shardlab.truth.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Our answer for a copy of a real index, checked against that cluster's own.
 *
 * @param values how many were compared: keys, counts, bounds and metrics
 */
public record Prediction(int values, List<Difference> differences) {
  /** The first differences say as much as all would: one misplaced bucket shifts the rest. */
  private static final int MOST_SHOWN = 10;

  /** Either side is a missing node where its answer has nothing at this path. */
  public record Difference(String path, JsonNode predicted, JsonNode actual) {}

  /** Both are responses to {@link #checking}. */
  static Prediction check(JsonNode predicted, JsonNode actual) {
    List<Difference> differences = new ArrayList<>();
    int values =
        compare(
                "hits.total",
                predicted.at("/hits/total/value"),
                actual.at("/hits/total/value"),
                differences)
            + compare(
                "aggregations",
                predicted.path("aggregations"),
                actual.path("aggregations"),
                differences);
    return new Prediction(values, List.copyOf(differences));
  }

  /**
   * The search with {@code stats} in the place of each t-digest, whose values are partly chance.
   */
  static ObjectNode checking(ObjectNode search) {
    boolean isRead =
        search.findValue("buckets_path") != null
            || search.findValues("order").stream()
                .anyMatch(
                    order ->
                        !order.toString().matches("[^\"]*(\"(_count|_key|asc|desc)\"[^\"]*)*"));
    return isRead ? search : withStats(search.deepCopy());
  }

  private static ObjectNode withStats(ObjectNode parent) {
    for (JsonNode definition : Outline.aggregationsOf(parent)) {
      Outline outline = Outline.of("", definition);
      if (outline.kind().matches("percentiles|percentile_ranks|boxplot|median_absolute_deviation")
          && !outline.options().has("hdr")) {
        ((ObjectNode) definition)
            .removeAll()
            .set(
                "stats",
                outline
                    .options()
                    .<ObjectNode>deepCopy()
                    .retain("field", "script", "missing", "format"));
      }
      withStats((ObjectNode) definition);
    }
    return parent;
  }

  /** Why the copy is not judged. */
  String refusal() {
    Difference first = differences.get(0);
    Function<JsonNode, String> shown =
        value -> value.isMissingNode() ? "nothing" : Words.key(value.toString());
    return "The copy does not reproduce the cluster's answer: at %s it gives %s, and the cluster %s."
        .formatted(
            Words.key(first.path()), shown.apply(first.predicted()), shown.apply(first.actual()));
  }

  public boolean holds() {
    return differences.isEmpty();
  }

  public List<Difference> firstDifferences() {
    return differences.subList(0, Math.min(MOST_SHOWN, differences.size()));
  }

  public ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("matches", holds())
            .put("values", values)
            .put("different", differences.size());
    ArrayNode list = json.putArray("differences");
    for (Difference difference : firstDifferences()) {
      ObjectNode entry = list.addObject().put("path", difference.path());
      entry.set("predicted", difference.predicted());
      entry.set("actual", difference.actual());
    }
    return json;
  }

  /** Returns how many values it compared. */
  private static int compare(
      String path, JsonNode predicted, JsonNode actual, List<Difference> differences) {
    if (predicted.isArray() && actual.isArray()) {
      return IntStream.range(0, Math.max(predicted.size(), actual.size()))
          .map(i -> compare(path + "." + i, predicted.path(i), actual.path(i), differences))
          .sum();
    }
    if (predicted.isObject() && actual.isObject()) {
      // The copy has another name and only some fields, so a hit is known by its id alone.
      Stream<String> names =
          actual.has("_index") && actual.has("_id")
              ? Stream.of("_id")
              : Stream.concat(predicted.propertyStream(), actual.propertyStream())
                  .map(Map.Entry::getKey);
      return names
          .distinct()
          .filter(name -> !(name.equals("meta") && actual.path(name).isEmpty()))
          .mapToInt(
              name ->
                  compare(path + "." + name, predicted.path(name), actual.path(name), differences))
          .sum();
    }
    boolean same =
        (predicted.isFloatingPointNumber() && actual.isNumber())
            ? new Value(path, predicted.asDouble(), actual.asDouble()).isRight()
            : predicted.equals(actual);
    if (!same) {
      differences.add(new Difference(path, predicted, actual));
    }
    return 1;
  }
}
