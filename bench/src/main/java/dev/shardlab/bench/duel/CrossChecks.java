package dev.shardlab.bench.duel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.List;
import java.util.regex.Pattern;

/** Shows the peer at fault by asking it the same question in other words. */
final class CrossChecks {
  private static final String RARE_TERMS = "rare_terms";
  private static final String UNMAPPED_FIELD = "absent";
  private static final int EVERY_TERM = 1000;
  private static final Pattern BUCKETS = Pattern.compile("\\.buckets\\b");

  private CrossChecks() {}

  /** Whether the two agree once each {@code min} of the unmapped field is a {@code max}. */
  static boolean agreesWithMaxForUnmappedMin(Exchange exchange) {
    JsonNode body = exchange.request().body().deepCopy();
    for (JsonNode aggregation : body.findParents("min")) {
      if (aggregation.at("/min/field").asText().equals(UNMAPPED_FIELD)) {
        ((ObjectNode) aggregation).set("max", ((ObjectNode) aggregation).remove("min"));
      }
    }
    if (body.equals(exchange.request().body())
        || exchange.expected().refused()
        || exchange.actual().refused()) {
      return false;
    }
    DuelRequest reworded = exchange.request().withBody(body);
    DuelResponse peer = exchange.duelIndex().askPeer(reworded);
    DuelResponse shardlab = exchange.duelIndex().askShardlab(reworded);
    return agree(peer, shardlab);
  }

  /**
   * Whether the difference lies in rare terms that only Shardlab has as the peer's rarest terms.
   */
  static boolean termsContradictRareTerms(Exchange exchange, Difference difference) {
    JsonNode body = exchange.request().body().deepCopy();
    List<Integer> limits =
        body.findParents(RARE_TERMS).stream().map(CrossChecks::turnIntoTerms).toList();
    if (limits.isEmpty()) {
      return false;
    }
    DuelRequest untyped = exchange.request().plain();
    DuelResponse terms = exchange.duelIndex().askPeer(untyped.withBody(body));
    DuelResponse peer = exchange.duelIndex().askPeer(untyped);
    DuelResponse shardlab = exchange.duelIndex().askShardlab(untyped);
    String path = difference.path().replaceAll("\\w+#", "");
    return BUCKETS
        .matcher(path)
        .results()
        .map(match -> path.substring(0, match.start()))
        .filter(
            place ->
                terms.at(place).has("sum_other_doc_count")
                    && !peer.at(place).has("sum_other_doc_count"))
        .anyMatch(
            place ->
                limits.stream()
                    .map(limit -> buckets(terms.at(place), limit))
                    .anyMatch(
                        rarest ->
                            lists(shardlab.at(place), rarest) && !lists(peer.at(place), rarest)));
  }

  /** Returns the {@code max_doc_count} that it had. */
  private static int turnIntoTerms(JsonNode aggregation) {
    ObjectNode options = (ObjectNode) ((ObjectNode) aggregation).remove(RARE_TERMS);
    int limit = options.path("max_doc_count").asInt(1);
    options.remove(List.of("max_doc_count", "precision"));
    options.put("size", EVERY_TERM).putObject("order").put("_count", "asc");
    ((ObjectNode) aggregation).set("terms", options);
    return limit;
  }

  private static boolean lists(JsonNode aggregation, DuelResponse buckets) {
    return agree(buckets, buckets(aggregation, Integer.MAX_VALUE));
  }

  private static boolean agree(DuelResponse expected, DuelResponse actual) {
    return ResponseDiff.between(expected, actual).isEmpty();
  }

  /** Without {@code key_as_string}, which the two aggregations show for different types. */
  private static DuelResponse buckets(JsonNode aggregation, int maxDocCount) {
    ObjectNode body = Json.object();
    ArrayNode kept = body.putArray("buckets");
    for (JsonNode bucket : aggregation.path("buckets")) {
      if (bucket.path("doc_count").asInt() <= maxDocCount) {
        kept.add(bucket.<ObjectNode>deepCopy().<ObjectNode>without("key_as_string"));
      }
    }
    return new DuelResponse(200, body);
  }
}
