package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/**
 * Two indices get the same writes, refreshes and merges. Only one has caches, and no search can
 * tell which.
 */
class CacheTransparencyTest extends RestFixture {
  /** Enough for the query cache to take a segment, even after some deletes are merged away. */
  private static final int DOCUMENTS = 10_300;

  private static final int STEPS = 200;
  private static final List<String> FILTERS =
      List.of(
          "{'range': {'n': {'gte': 500}}}",
          "{'terms': {'kind': ['k1', 'k4']}}",
          "{'bool': {'should': [{'term': {'kind': 'k0'}}, {'range': {'n': {'lt': 90}}}]}}",
          "{'range': {'at': {'gte': '2024-01-05'}}}",
          "{'range': {'at': {'lte': '2024-01-09'}}}",
          "{'exists': {'field': 'late'}}");
  private static final List<String> SHAPES =
      List.of(
          "/_search {'size': 0, 'track_total_hits': true, 'query': {'bool': {'filter': %s}}, 'aggs': {'k': {'terms': {'field': 'kind'}, 'aggs': {'s': {'sum': {'field': 'n'}}}}}}",
          "/_search?request_cache=$CACHED {'size': 3, 'sort': [{'n': 'desc'}], 'query': {'bool': {'filter': %s}}}",
          "/_count {'query': {'bool': {'must_not': %s}}}");

  @BeforeTry
  void start() {
    startCluster();
  }

  @AfterTry
  void stop() {
    stopCluster();
  }

  @Property(tries = 2, seed = "1", shrinking = ShrinkingMode.OFF)
  void searches_getTheSameAnswers_withTheCachesOnAndOff(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    both(
        "PUT /$INDEX {'settings': {'number_of_replicas': 0, 'refresh_interval': -1, 'requests.cache.enable': $CACHED, 'queries.cache.enabled': $CACHED}, 'mappings': {'properties': {'kind': {'type': 'keyword'}}}}");
    both(
        "POST /$INDEX/_bulk?refresh "
            + IntStream.range(0, DOCUMENTS)
                .mapToObj(id -> "{'index': {'_id': '" + id + "'}}\n" + document(random, 9) + "\n")
                .collect(Collectors.joining()));
    for (int step = 0; step < STEPS; step++) {
      if (random.nextInt(4) == 0) {
        both(change(random));
      } else {
        String search = "POST /$INDEX" + pick(SHAPES, random).formatted(pick(FILTERS, random));
        assertThat(answer(search, true))
            .as("step %d: %s", step, search)
            .isEqualTo(answer(search, false));
      }
    }
    JsonNode indices = ok("GET /_shardlab/cache").path("indices");
    for (String cache : List.of("request_cache", "query_cache")) {
      assertThat(indices.path("index-true").path(cache).path("hits").asInt())
          .as(cache)
          .isPositive();
      assertThat(indices.path("index-false").path(cache).path("hits").asInt()).as(cache).isZero();
    }
  }

  private static String change(SplittableRandom random) {
    int id = random.nextInt(DOCUMENTS + 1_000);
    return switch (random.nextInt(10)) {
      case 0, 1, 2 -> "PUT /$INDEX/_doc/" + id + " " + document(random, 12);
      case 3 -> "PUT /$INDEX/_doc/" + id + "?refresh {'late': 1, 'n': " + (1_000 + id) + "}";
      case 4, 5 -> "POST /$INDEX/_bulk {'delete': {'_id': '" + id + "'}}\n";
      case 6 -> "POST /$INDEX/_forcemerge?max_num_segments=" + (1 + random.nextInt(3));
      default -> "POST /$INDEX/_refresh";
    };
  }

  private static String document(SplittableRandom random, int lastDay) {
    return "{'n': %d, 'kind': 'k%d', 'at': '2024-01-%02d'}"
        .formatted(random.nextInt(1_000), random.nextInt(6), 1 + random.nextInt(lastDay));
  }

  private static String pick(List<String> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void both(String line) {
    ok(addressed(line, true));
    ok(addressed(line, false));
  }

  private String answer(String line, boolean cached) {
    return ((ObjectNode) ok(addressed(line, cached)))
        .without("took")
        .toString()
        .replace("index-" + cached, "");
  }

  private static String addressed(String line, boolean cached) {
    return line.replace("$INDEX", "index-$CACHED").replace("$CACHED", String.valueOf(cached));
  }
}
