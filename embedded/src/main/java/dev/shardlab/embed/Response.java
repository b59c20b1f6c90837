package dev.shardlab.embed;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.json.Json;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one request, as a client would get it over HTTP.
 *
 * @param status the HTTP status
 * @param body JSON, or plain text from {@code _cat}
 */
public record Response(int status, String body) {
  /**
   * Reads a part of the body: a string without its quotes, and anything else as JSON.
   *
   * @param pointer a JSON Pointer, such as {@code /hits/hits/0/_id}
   * @throws IllegalArgumentException if the body has nothing there
   */
  public String text(String pointer) {
    JsonNode found = at(pointer);
    return found.isValueNode() ? found.asText() : found.toString();
  }

  /**
   * Reads a number from the body.
   *
   * @param pointer a JSON Pointer, such as {@code /hits/total/value}
   * @throws IllegalArgumentException if the body has no number there
   */
  public double number(String pointer) {
    JsonNode found = at(pointer);
    if (!found.isNumber()) {
      throw new IllegalArgumentException(pointer + " is not a number: " + found);
    }
    return found.doubleValue();
  }

  /** Why the request, or one of its items, was refused. Null if all of it was done. */
  @Nullable String refusal() {
    if (status >= 400) {
      return status + " " + body;
    }
    if (!body.startsWith("{") || !body.contains("\"error\"")) {
      return null;
    }
    JsonNode json = Json.parse(body);
    return Stream.concat(
            json.path("items").valueStream().flatMap(JsonNode::valueStream),
            json.path("responses").valueStream())
        .filter(item -> item.has("error") && item.path("status").asInt() >= 400)
        .map(item -> item.get("status") + " " + item.get("error"))
        .findFirst()
        .orElse(null);
  }

  private JsonNode at(String pointer) {
    JsonNode found = Refusals.translate(() -> Json.parse(body)).at(pointer);
    if (found.isMissingNode()) {
      throw new IllegalArgumentException("there is no " + pointer + " in " + body);
    }
    return found;
  }
}
