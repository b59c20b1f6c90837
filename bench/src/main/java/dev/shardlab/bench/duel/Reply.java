package dev.shardlab.bench.duel;

import com.fasterxml.jackson.databind.JsonNode;

/** What a server answered. */
record Reply(int status, JsonNode body) {
  boolean refused() {
    return body.has("error");
  }

  /** The error that is compared, or a missing node. */
  JsonNode rootCause() {
    return Comparison.rootCause(body.path("error"));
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
