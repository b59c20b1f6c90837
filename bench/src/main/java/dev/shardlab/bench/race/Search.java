package dev.shardlab.bench.race;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.List;

/** An entry of {@code requests.yaml}, which explains the components. */
record Search(
    String group,
    String name,
    Index index,
    JsonNode body,
    String sql,
    boolean estimates,
    double tolerance) {
  static Search of(String group, String name, Index index, JsonNode entry) {
    ObjectNode body = Json.object().put("size", 0).setAll((ObjectNode) entry);
    return new Search(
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
