package dev.shardlab.bench.tuning;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.bench.support.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A seeded mix of searches, writes and refreshes that exercises every rule of the request cache.
 */
final class MixedRun {
  private static final int DOCUMENTS = 300;

  /** A merge in the background would give a real engine's next refresh something new to show. */
  private static final String DEFINITION =
      """
      {"settings": {"number_of_shards": 3, "number_of_replicas": 0, "refresh_interval": "-1",
                    "merge.policy.segments_per_tier": 1000},
       "mappings": {"properties": {"kind": {"type": "keyword"}, "n": {"type": "long"}, "at": {"type": "date"}}}}""";

  /**
   * None rules out a whole shard: the engines skip the cache on such a shard only if another has
   * answered already, which is a race.
   */
  private static final List<String> QUERIES =
      List.of(
          "{'match_all': {}}",
          "{'term': {'kind': 'k1'}}",
          "{'range': {'n': {'gte': 40}}}",
          "{'range': {'at': {'gte': '2024-01-10'}}}",
          "{'range': {'at': {'gte': '2020-01-01'}}}",
          "{'range': {'at': {'gte': '2021-01-01'}}}",
          "{'range': {'at': {'lte': 'now'}}}",
          "{'range': {'at': {'gte': '2024-01-10', 'lte': 'now/d'}}}");

  private static final List<String> SEARCHES =
      List.of(
          "/_search {'size': 0, 'query': %s, 'aggs': {'a': {'terms': {'field': 'kind'}}}}",
          "/_search {'size': 0, 'query': %s, 'aggs': {'a': {'avg': {'field': 'n'}}}}",
          "/_search {'size': 0, 'query': %s, 'aggs': {'a': {'date_range': {'field': 'at', 'ranges': [{'to': 'now'}]}}}}",
          "/_search {'size': 3, 'query': %s}",
          "/_search?request_cache=true {'size': 3, 'query': %s}",
          "/_search?request_cache=false {'size': 0, 'query': %s}",
          "/_count {'query': %s}");

  /** What {@code _stats} says of the request cache. */
  record Counts(long hits, long misses) {}

  private final Server server;
  private final String path;
  private final SplittableRandom random;
  private int documents;

  private MixedRun(Server server, String index, long seed) {
    this.server = server;
    this.path = "/" + index;
    this.random = new SplittableRandom(seed);
  }

  /** The counts after each step, in an index that exists only for the run. */
  static List<Counts> on(Server server, String index, long seed, int steps) {
    MixedRun run = new MixedRun(server, index, seed);
    run.send("PUT", " " + DEFINITION);
    try {
      run.send("POST", run.bulk(DOCUMENTS));
      run.send("POST", "/_refresh ");
      List<Counts> counts = new ArrayList<>();
      while (counts.size() < steps) {
        run.send("POST", run.next());
        JsonNode cache = run.send("GET", "/_stats/request_cache ").at("/_all/total/request_cache");
        counts.add(new Counts(cache.path("hit_count").asLong(), cache.path("miss_count").asLong()));
      }
      return counts;
    } finally {
      run.send("DELETE", " ");
    }
  }

  private String next() {
    int roll = random.nextInt(100);
    if (roll < 3) {
      return bulk(1);
    }
    if (roll < 8) {
      return "/_refresh ";
    }
    return roll == 8 ? "/_cache/clear?request=true " : pick(SEARCHES).formatted(pick(QUERIES));
  }

  private String bulk(int count) {
    StringBuilder request = new StringBuilder("/_bulk ");
    for (int left = count; left > 0; left--) {
      request.append(
          "{'index': {'_id': '%d'}}\n{'kind': 'k%d', 'n': %d, 'at': '2024-01-%02d'}\n"
              .formatted(
                  documents++, random.nextInt(5), random.nextInt(100), 1 + random.nextInt(28)));
    }
    return request.toString();
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /**
   * Takes what follows the index in the address, a space, and a body with single quotes for double.
   */
  private JsonNode send(String method, String request) {
    String[] parts = request.replace('\'', '"').split(" ", 2);
    return server.require(method, path + parts[0], parts[1]).json();
  }
}
