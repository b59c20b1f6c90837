package dev.shardlab.bench.race;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.List;

/** An entry of {@code requests.yaml}, which explains the components. */
record RaceSearch(
    String group,
    String name,
    RaceIndex index,
    JsonNode body,
    String sql,
    boolean estimates,
    double tolerance) {
  static RaceSearch of(String group, String name, RaceIndex index, JsonNode entry) {
    ObjectNode body = Json.object().put("size", 0).setAll((ObjectNode) entry);
    return new RaceSearch(
        group,
        name,
        index,
        body.remove(List.of("index", "sql", "estimates", "tolerance")),
        entry.path("sql").asText(),
        entry.path("estimates").asBoolean(),
        entry.path("tolerance").asDouble());
  }

  String label() {
    return group + "/" + name;
  }
}
