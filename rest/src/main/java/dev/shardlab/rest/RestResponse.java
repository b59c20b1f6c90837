package dev.shardlab.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.json.Json;

/** What goes back to a client. */
public record RestResponse(int status, String contentType, byte[] body) {
  public static final String JSON = "application/json; charset=UTF-8";

  /** An error in the engines' shape. */
  public static RestResponse error(Throwable error) {
    return ResponseRenderer.PLAIN.render(ErrorResponses.answer(error));
  }

  /** For a request that reaches no handler. There the engines' error is only a sentence. */
  public static RestResponse error(int status, String sentence) {
    return ResponseRenderer.PLAIN.render(ErrorResponses.plain(status, sentence));
  }

  public String text() {
    return new String(body, UTF_8);
  }

  public JsonNode json() {
    return Json.parse(body);
  }
}
