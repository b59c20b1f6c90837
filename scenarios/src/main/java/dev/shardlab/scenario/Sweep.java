package dev.shardlab.scenario;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.Snippet;
import dev.shardlab.json.Json;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The {@code sweep} of a step: variables, each with a list of values. */
final class Sweep {
  private Sweep() {}

  /**
   * Every combination of the swept values, with the last variable changing fastest. Without a sweep
   * there is one, which is empty.
   */
  static List<ObjectNode> combinations(Snippet written, Variables variables, int most) {
    if (!written.node().has("sweep")) {
      return List.of(Json.object());
    }
    Snippet sweep = variables.apply(written.child("sweep"));
    if (!sweep.node().isObject() || sweep.node().isEmpty()) {
      throw sweep.error(
          "[sweep] takes variables with their values, such as {shard_size: [25, 50]}");
    }
    List<ObjectNode> combinations = List.of(Json.object());
    for (Map.Entry<String, JsonNode> swept : sweep.node().properties()) {
      String name = swept.getKey();
      List<JsonNode> values =
          swept.getValue().isArray()
              ? swept.getValue().valueStream().toList()
              : List.of(swept.getValue());
      if (values.isEmpty() || (long) values.size() * combinations.size() > most) {
        throw sweep.child(name).error("a sweep takes from 1 to " + most + " combinations");
      }
      boolean used =
          written.node().path("search").isTextual()
              || Pattern.compile("\\$\\{?" + Pattern.quote(name) + "\\b")
                  .matcher(written.node().toString())
                  .find();
      if (!used) {
        throw sweep.child(name).error("[" + name + "] is swept, but this step never uses $" + name);
      }
      combinations =
          combinations.stream()
              .flatMap(
                  earlier ->
                      values.stream().map(value -> earlier.deepCopy().<ObjectNode>set(name, value)))
              .toList();
    }
    return combinations;
  }
}
