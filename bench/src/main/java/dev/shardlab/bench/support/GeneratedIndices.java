package dev.shardlab.bench.support;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.rest.RestResponse;
import java.util.LinkedHashMap;
import java.util.Map;

/** Indices of generated documents on one server, under a prefix. Closing it deletes them. */
public final class GeneratedIndices implements AutoCloseable {
  private static final int LARGEST_BULK = 5_000;

  private final Server server;
  private final String prefix;
  private final Map<String, GeneratedDocuments> sources = new LinkedHashMap<>();

  public GeneratedIndices(Server server, String prefix) {
    this.server = server;
    this.prefix = prefix;
  }

  /**
   * With no replica, timed refresh or query cache, so that a repeated search does the same work
   * each time.
   */
  public static ObjectNode definition(GeneratedDocuments documents) {
    ObjectNode definition = documents.definition();
    definition
        .putObject("settings")
        .put("number_of_replicas", 0)
        .put("refresh_interval", "-1")
        .put("queries.cache.enabled", false);
    return definition;
  }

  public void create(String index, ObjectNode definition, GeneratedDocuments documents) {
    send("PUT", index, "", Json.bytes(definition));
    sources.put(index, documents);
  }

  public void write(String index, int count) {
    for (int left = count; left > 0; left -= LARGEST_BULK) {
      send(
          "POST",
          index,
          "/_bulk?filter_path=errors",
          nextBulk(index, Math.min(left, LARGEST_BULK)));
    }
  }

  public byte[] nextBulk(String index, int count) {
    return requireNonNull(sources.get(index)).bulk(count);
  }

  /** Throws on an error response. */
  public RestResponse send(String method, String index, String endpoint, byte... body) {
    return server.require(method, "/" + prefix + "-" + index + endpoint, body);
  }

  @Override
  public void close() {
    sources.keySet().forEach(index -> send("DELETE", index, ""));
  }
}
