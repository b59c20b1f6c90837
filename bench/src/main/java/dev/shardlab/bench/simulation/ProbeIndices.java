package dev.shardlab.bench.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.bench.support.GeneratedDocuments;
import dev.shardlab.bench.support.GeneratedIndices;
import dev.shardlab.bench.support.Server;
import dev.shardlab.json.Json;

/** The probes' indices on one server. Closing it deletes those that it created. */
final class ProbeIndices implements AutoCloseable {
  ;

  private final GeneratedIndices indices;

  ProbeIndices(Server server, String prefix) {
    this.indices = new GeneratedIndices(server, prefix);
  }

  void load(String index, JsonNode shape) {
    int count = shape.path("documents").asInt();
    int segments = shape.path("segments").asInt();
    GeneratedDocuments documents = new GeneratedDocuments(shape.path("generator").asText(), count);
    ObjectNode definition = GeneratedIndices.definition(documents);
    ObjectNode settings =
        definition
            .withObjectProperty("settings")
            .put("number_of_shards", shape.path("shards").asInt());
    if (shape.has("sort")) {
      settings.put("sort.field", shape.path("sort").asText());
    }
    indices.create(index, definition, documents);
    for (int segment = 0; segment < segments; segment++) {
      indices.write(index, count / segments);
      command(index, segments == 1 ? "merge" : "refresh").run();
    }
    command(index, "refresh").run();
  }

  /** Takes all but the last of a probe's steps, and gives that one, ready to send. */
  Runnable prepare(Probe probe) {
    Runnable next = () -> {};
    for (JsonNode step : probe.steps()) {
      next.run();
      next =
          step instanceof ObjectNode search
              ? search(probe.index(), search.deepCopy())
              : command(probe.index(), step.asText());
    }
    return next;
  }

  @Override
  public void close() {
    indices.close();
  }

  private Runnable search(String index, ObjectNode body) {
    boolean cached = body.remove("cached") != null;
    body.putIfAbsent("size", body.numberNode(0));
    return post(
        index,
        "/_search?allow_partial_search_results=false&request_cache=" + cached,
        Json.bytes(body));
  }

  private Runnable command(String index, String step) {
    return switch (step) {
      case "refresh" -> post(index, "/_refresh");
      case "merge" -> post(index, "/_forcemerge?max_num_segments=1&flush=false");
      default ->
          post(
              index,
              "/_bulk",
              indices.nextBulk(index, Integer.parseInt(step.substring("bulk ".length()))));
    };
  }

  private Runnable post(String index, String endpoint, byte... body) {
    return () -> indices.send("POST", index, endpoint, body);
  }
}
