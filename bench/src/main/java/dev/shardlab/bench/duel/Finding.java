package dev.shardlab.bench.duel;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** An unexplained difference, with the writes that lead up to it. */
record Finding(
    List<DuelRequest> writes,
    DuelRequest request,
    DuelResponse expected,
    DuelResponse actual,
    Difference difference) {
  private static final String INDEX = "duel";
  private static final int SHOWN_REASON = 240;

  static Optional<Finding> in(List<DuelRequest> writes, Exchange exchange) {
    return exchange
        .judge()
        .unexplained()
        .map(
            difference ->
                new Finding(
                    writes,
                    exchange.request(),
                    exchange.expected(),
                    exchange.actual(),
                    difference));
  }

  /** Whether both look like the same fault, so that shrinking does not end at another. */
  boolean resembles(Finding other) {
    return place().equals(other.place())
        && expected.errorSummary().equals(other.expected.errorSummary())
        && actual.errorSummary().equals(other.actual.errorSummary());
  }

  /** What findings with one cause tend to share: the features used, and the place that differs. */
  String kind() {
    if (difference.path().equals(ResponseDiff.OUTCOME)) {
      return actual.outcome()
          + " for "
          + expected.outcome()
          + ": "
          + (expected.refused() ? expected : actual).errorSummary();
    }
    Set<String> features = new TreeSet<>();
    if (request.onlyReads()) {
      collectFeatures(request.body(), features);
    }
    return request.endpoint().replaceAll("^([^/]*/\\w*).*", "$1") + " " + features + " " + place();
  }

  /** The last key on the way to the difference. */
  private String place() {
    return difference.path().replaceAll("[.\\d]+$", "").replaceAll(".*\\.", "");
  }

  String summary() {
    return "# " + difference + "\n" + errorLine("peer", expected) + errorLine("Shardlab", actual);
  }

  /** A script that reproduces the difference. */
  String toConsole() {
    return writes.stream().map(write -> write.toConsole(INDEX)).collect(joining())
        + summary()
        + request.toConsole(INDEX);
  }

  private static String errorLine(String side, DuelResponse reply) {
    JsonNode cause = reply.refused() ? reply.rootCause() : reply.body().findPath("reason");
    String reason =
        (cause.isObject()
                ? cause.path("reason") + " " + cause.at("/caused_by/reason")
                : cause.toString())
            .strip();
    return reason.isEmpty()
        ? ""
        : "# " + side + ": " + reason.substring(0, Math.min(reason.length(), SHOWN_REASON)) + "\n";
  }

  private static void collectFeatures(JsonNode body, Set<String> features) {
    body.forEachEntry(
        (key, value) -> {
          switch (key) {
            case "aggs" -> value.forEach(aggregation -> collectFeatures(aggregation, features));
            case "query" ->
                value.fieldNames().forEachRemaining(type -> features.add("query " + type));
            default -> features.add(key);
          }
        });
  }
}
