package dev.shardlab.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.json.Json;

/** What goes back to a client. */
public record RestResponse(int status, String contentType, byte[] body) {
  public String text() {
    return new String(body, UTF_8);
  }

  public JsonNode json() {
    return Json.parse(body);
  }
}
