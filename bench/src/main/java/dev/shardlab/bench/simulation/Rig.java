package dev.shardlab.bench.simulation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.LinkedHashMap;
import java.util.Map;

/** The probes' indices on one server. Closing it deletes those that it created. */
final class Rig implements AutoCloseable {
  private static final byte[] NO_BODY = {};
  private static final int LARGEST_BULK = 5_000;

  private final Server server;
  private final String prefix;
  private final Map<String, Documents> supplies = new LinkedHashMap<>();

  Rig(Server server, String prefix) {
    this.server = server;
    this.prefix = prefix;
  }

  /** The query cache is off, so that a repeated search does the same work each time. */
  void load(String index, JsonNode shape) {
    int count = shape.path("documents").asInt();
    int segments = shape.path("segments").asInt();
    Documents documents = new Documents(shape.path("generator").asText(), count);
    ObjectNode definition = documents.definition();
    ObjectNode settings =
        definition
            .putObject("settings")
            .put("number_of_shards", shape.path("shards").asInt())
            .put("number_of_replicas", 0)
            .put("refresh_interval", "-1")
            .put("queries.cache.enabled", false);
    if (shape.has("sort")) {
      settings.put("sort.field", shape.path("sort").asText());
    }
    server.send("PUT", path(index), Json.bytes(definition));
    supplies.put(index, documents);
    for (int segment = 0; segment < segments; segment++) {
      for (int left = count / segments; left > 0; left -= LARGEST_BULK) {
        command(index, "bulk " + Math.min(left, LARGEST_BULK)).run();
      }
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
    supplies.keySet().forEach(index -> server.send("DELETE", path(index), NO_BODY));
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
      case "refresh" -> post(index, "/_refresh", NO_BODY);
      case "merge" -> post(index, "/_forcemerge?max_num_segments=1&flush=false", NO_BODY);
      default ->
          post(
              index,
              "/_bulk",
              requireNonNull(supplies.get(index))
                  .bulk(Integer.parseInt(step.substring("bulk ".length()))));
    };
  }

  private Runnable post(String index, String endpoint, byte[] body) {
    return () -> server.send("POST", path(index) + endpoint, body);
  }

  private String path(String index) {
    return "/" + prefix + "-" + index;
  }
}
