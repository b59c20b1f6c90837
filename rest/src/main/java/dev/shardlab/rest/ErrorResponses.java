package dev.shardlab.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.network.Failure;
import dev.shardlab.operation.SearchErrors;
import java.util.Set;

/** Errors in the engines' shape. */
final class ErrorResponses {
  /**
   * Errors that come from Java or Jackson in an engine. A root cause is never looked for in one.
   */
  private static final Set<String> FOREIGN_TYPES =
      Set.of(
          "illegal_argument_exception",
          "illegal_state_exception",
          "number_format_exception",
          "json_parse_exception",
          "date_time_parse_exception",
          "arithmetic_exception");

  private ErrorResponses() {}

  static Answer answer(Throwable error) {
    Failure failure = Failure.of(error);
    return Answer.of(failure.status(), body(failure));
  }

  /** For what goes wrong before a handler is found: there the error is only a sentence. */
  static Answer plain(int status, String sentence) {
    return Answer.of(status, Json.object().put("error", sentence).put("status", status));
  }

  static ObjectNode body(Failure failure) {
    ObjectNode body = Json.object().set("error", withRootCause(failure));
    return body.put("status", failure.status());
  }

  static ObjectNode withRootCause(Failure failure) {
    ObjectNode error = failure.toJson();
    ObjectNode json = Json.object();
    ArrayNode roots = json.putArray("root_cause");
    if (failure.type().equals(SearchErrors.TYPE)) {
      error.path("failed_shards").forEach(shard -> roots.add(rootCause(shard.path("reason"))));
    } else {
      roots.add(rootCause(error));
    }
    return json.setAll(error);
  }

  private static JsonNode rootCause(JsonNode error) {
    JsonNode cause = error.path("caused_by");
    // What a script throws is always one of Java's errors, of any type.
    boolean ofScript = error.path("type").asText().equals("script_exception");
    if (cause.isObject() && !ofScript && !isForeign(error) && !isForeign(cause)) {
      return rootCause(cause);
    }
    ObjectNode root = error.deepCopy();
    return root.without("caused_by");
  }

  private static boolean isForeign(JsonNode error) {
    return FOREIGN_TYPES.contains(error.path("type").asText());
  }
}
