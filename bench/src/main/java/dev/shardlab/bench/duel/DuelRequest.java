package dev.shardlab.bench.duel;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.bench.support.Server;
import dev.shardlab.rest.RestResponse;
import java.util.Collection;

/**
 * A request to one index. It cannot name another, which keeps a duel away from a peer's own data.
 *
 * @param endpoint what follows the index's name, such as {@code /_search?typed_keys}
 * @param body for {@code _bulk}, an array of writes, each an array of its lines
 */
record DuelRequest(String method, String endpoint, JsonNode body) {
  static final String BULK = "/_bulk?refresh=true";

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
          .forEach(write -> ((ObjectNode) write.get(1)).retain(kept));
    }
    return withBody(copy);
  }

  boolean isBulk() {
    return endpoint.equals(BULK);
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

  DuelResponse sendTo(Server server, String index) {
    RestResponse response = server.send(method, "/" + index + endpoint, payload());
    return DuelResponse.of(response.status(), response.body());
  }

  String toConsole(String index) {
    return (method + " /" + index + endpoint + "\n" + payload()).strip() + "\n";
  }
}
