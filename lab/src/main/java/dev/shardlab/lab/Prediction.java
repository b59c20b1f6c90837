package dev.shardlab.lab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.remote.RemoteIndex;
import dev.shardlab.json.Json;
import dev.shardlab.question.Question;
import dev.shardlab.truth.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

  public static Prediction check(Lab lab, String copy, RemoteIndex original, Question question) {
    JsonNode actual = original.search(question.body());
    JsonNode predicted =
        lab.send("POST", "/" + copy + "/_search", question.body().toString()).json();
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
