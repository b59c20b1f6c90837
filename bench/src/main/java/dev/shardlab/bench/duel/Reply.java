package dev.shardlab.bench.duel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;

/** What a server answered. */
record Reply(int status, JsonNode body) {
  /** Not the product's own reader: keyed ranges may repeat a key, and then the last one counts. */
  private static final ObjectMapper LENIENT = new ObjectMapper();

  static Reply of(int status, byte[] json) {
    try {
      return new Reply(status, LENIENT.readTree(json));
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
    return Comparison.rootCause(body.path("error"));
  }

  /** The text of its error, and of its failed shards' errors. */
  String complaints() {
    return body.path("error").toString() + body.at("/_shards/failures");
  }

  /** The status, and the type of the error if there is one. */
  String outcome() {
    return (status + " " + Comparison.errorType(rootCause())).strip();
  }

  /** The outcome and its reason, less the numbers that change with the request's layout. */
  String gist() {
    return outcome() + " " + rootCause().path("reason").asText().replaceAll("\\d+|found .*", "");
  }
}
