package dev.shardlab.bench.duel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;

/** What a server answered. */
record DuelResponse(int status, JsonNode body) {
  /** Not the product's own reader: keyed ranges may repeat a key, and then the last one counts. */
  private static final ObjectMapper LENIENT = new ObjectMapper();

  /** Stands for a search that an engine never finishes, which counts as its failure. */
  static final DuelResponse UNANSWERED =
      new DuelResponse(500, Json.object().set("error", Json.object().put("type", "no_answer")));

  static DuelResponse of(int status, byte[] json) {
    try {
      return new DuelResponse(status, LENIENT.readTree(json));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean refused() {
    return body.has("error");
  }

  /** The part at a {@link Difference}'s path, if no key on the way has a dot. */
  JsonNode at(String path) {
    return body.at(path.replace('.', '/'));
  }

  /** The error that is compared, or a missing node. */
  JsonNode rootCause() {
    return ResponseDiff.rootCause(body.path("error"));
  }

  /** The text of its error, and of its failed shards' errors. */
  String errorText() {
    return body.path("error").toString() + body.findValues("failures");
  }

  /** The status, and the type of the error if there is one. */
  String outcome() {
    return (status + " " + ResponseDiff.errorType(rootCause())).strip();
  }

  /** The outcome and its reason, less the numbers that change with the request's layout. */
  String errorSummary() {
    return outcome() + " " + rootCause().path("reason").asText().replaceAll("\\d+|found .*", "");
  }
}
