package dev.shardlab.bench.duel;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.bench.support.Server;
import dev.shardlab.json.Json;
import dev.shardlab.rest.RestResponse;
import java.util.Collection;

/**
 * A request to one index, to its twin or to both. It cannot name another, which keeps a duel away
 * from a peer's own data.
 *
 * @param endpoint what follows the index's name, such as {@code /_search?typed_keys}. It starts
 *     with {@link #TWIN} for the twin, and with a star for both.
 * @param body for {@code _bulk}, an array of writes, each an array of its lines
 */
record DuelRequest(String method, String endpoint, JsonNode body) {
  static final String TWIN = "-twin";
  static final String BULK = "/_bulk?refresh=true";
  private static final String SCROLL_ID = "_scroll_id";
  private static final int SCROLL_PAGES = 6;

  DuelRequest(String method, String endpoint) {
    this(method, endpoint, MissingNode.getInstance());
  }

  DuelRequest withBody(JsonNode other) {
    return new DuelRequest(method, endpoint, other);
  }

  /** A write with only those top-level fields, in its mapping or its documents. */
  DuelRequest withFields(Collection<String> kept) {
    JsonNode copy = body.deepCopy();
    if (copy.at("/mappings/properties") instanceof ObjectNode properties) {
      properties.retain(kept);
    }
    if (isBulk()) {
      copy.valueStream()
          .filter(write -> write.has(1))
          .map(write -> write.get(0).has("update") ? write.get(1).path("doc") : write.get(1))
          .forEach(source -> ((ObjectNode) source).retain(kept));
    }
    return withBody(copy);
  }

  boolean isSearch() {
    return endpoint.contains("/_search");
  }

  /** The same search without its URL parameters. */
  DuelRequest plain() {
    return new DuelRequest(method, endpoint.replaceFirst("\\?.*", ""), body);
  }

  boolean isBulk() {
    return endpoint.endsWith(BULK);
  }

  /** Whether the index is the same after this request as before it. */
  boolean onlyReads() {
    return method.equals("GET");
  }

  String payload() {
    return isBulk()
        ? body.valueStream()
            .flatMap(JsonNode::valueStream)
            .map(line -> line + "\n")
            .collect(joining())
        : body.toString();
  }

  /** The response to a scroll has the following pages too, under {@code pages}. */
  DuelResponse sendTo(Server server, String index) {
    DuelResponse first = call(server, method, "/" + index + endpoint, payload());
    if (first.body() instanceof ObjectNode page && page.has(SCROLL_ID)) {
      String cursor = Json.object().set("scroll_id", page.remove(SCROLL_ID)).toString();
      ArrayNode pages = page.putArray("pages");
      while (pages.size() < SCROLL_PAGES) {
        ObjectNode next =
            (ObjectNode) call(server, "POST", "/_search/scroll?scroll=1m", cursor).body();
        pages.add(next.<ObjectNode>without(SCROLL_ID));
      }
      call(server, "DELETE", "/_search/scroll", cursor);
    }
    return first;
  }

  String toConsole(String index) {
    return (method + " /" + index + endpoint + "\n" + payload()).strip() + "\n";
  }

  private static DuelResponse call(Server server, String method, String target, String body) {
    RestResponse response = server.send(method, target, body);
    return DuelResponse.of(response.status(), response.body());
  }
}
