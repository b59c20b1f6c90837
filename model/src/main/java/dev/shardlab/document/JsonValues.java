package dev.shardlab.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.json.Json;
import java.io.IOException;

/** Between streams and trees, for the few values that have parts or are read more than once. */
final class JsonValues {
  private JsonValues() {}

  /** Reads the value that the parser is at, to its end. */
  static JsonNode tree(JsonParser json) throws IOException {
    return Json.read(json);
  }

  /** A parser at the value's first token. */
  static JsonParser stream(JsonNode value) throws IOException {
    JsonParser json = value.traverse();
    json.nextToken();
    return json;
  }
}
