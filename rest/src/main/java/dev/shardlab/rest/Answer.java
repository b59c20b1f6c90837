package dev.shardlab.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.json.Json;
import java.io.IOException;

/** A handler's response, before {@code pretty} and {@code filter_path} are applied. */
sealed interface Answer {
  /** Writes one JSON value. */
  interface Writer {
    void writeTo(JsonGenerator json) throws IOException;
  }

  record Streamed(int status, Writer writer) implements Answer {}

  record Text(int status, String text) implements Answer {}

  static Answer of(int status, JsonNode tree) {
    return new Streamed(status, json -> Json.write(tree, json));
  }

  static Answer ok(JsonNode tree) {
    return of(200, tree);
  }

  static Answer acknowledged() {
    return ok(Json.object().put("acknowledged", true));
  }
}
