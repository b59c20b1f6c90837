package dev.shardlab.bench.duel;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.bench.support.Server;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.rest.RestApi;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Duels between Shardlab clusters, one of which stands in for the real engine. */
class DuelRunnerTest {
  @AutoClose private final Cluster peer = start(Engine.OS2);

  @Test
  void twins_agreeOnEverything_andOnlyTheDuelsIndicesAreDeleted() {
    peer.createIndex("duel-of-someone-else", Json.object());
    try (Cluster twin = start(Engine.OS2)) {
      DuelReport report = new DuelRunner(servers(twin), "", 0.1, 0).run(1, 200);
      assertThat(report.examples()).extracting(Finding::summary).isEmpty();
      assertThat(report.agreed()).isEqualTo(200);
    }
    assertThat(new RestApi(peer).handle("GET", "/_cat/indices?h=index", "").text().strip())
        .isEqualTo("duel-of-someone-else");
  }

  /** OpenSearch 3 scores a keyword as a constant, and OpenSearch 2 by its rarity. */
  @Test
  void aDifference_shrinksToOneClauseOneFieldAndOneDocument() {
    JsonNode body =
        Json.parse(
            """
            {"size": 3, "_source": false, "aggs": {"a": {"avg": {"field": "level"}}},
             "query": {"bool": {"must": [{"term": {"code": "x"}}], "must_not": {"term": {"level": 9}}}}}""");
    try (Cluster other = start(Engine.OS3);
        DuelIndex duelIndex = new DuelIndex(servers(other))) {
      duelIndex.send(
          new DuelRequest(
              "PUT",
              "",
              Json.parse(
                  """
          {"settings": {"number_of_shards": 3}, "mappings": {"properties": {"code": {"type": "keyword"}}}}""")));
      duelIndex.send(
          new DuelRequest(
              "POST",
              DuelRequest.BULK,
              Json.parse(
                  """
          [[{"index": {"_id": "0"}}, {"code": "y", "level": 1}], [{"index": {"_id": "1"}}, {"code": "x", "level": 2}],
           [{"index": {"_id": "2"}}, {"code": "z", "level": 3}]]""")));
      Finding found =
          Finding.in(duelIndex.history(), duelIndex.send(new DuelRequest("GET", "/_search", body)))
              .orElseThrow();

      Finding shrunk =
          Shrinker.shrinkIndex(Shrinker.shrinkRequest(found, duelIndex), servers(other), 25);

      assertThat(shrunk.toConsole().lines().filter(line -> !line.startsWith("#")))
          .containsExactly(
              "PUT /duel",
              "{\"settings\":{\"number_of_shards\":1},\"mappings\":{\"properties\":{\"code\":{\"type\":\"keyword\"}}}}",
              "POST /duel/_bulk?refresh=true",
              "{\"index\":{\"_id\":\"1\"}}",
              "{\"code\":\"x\"}",
              "GET /duel/_search",
              "{\"query\":{\"term\":{\"code\":\"x\"}}}");
    }
  }

  @Test
  void aSeed_repeatsItsIndexAndItsRequests() {
    assertThat(drawn(7)).isEqualTo(drawn(7)).isNotEqualTo(drawn(8));
  }

  private static List<DuelRequest> drawn(long seed) {
    RandomIndex index = new RandomIndex(new DuelRandom(seed), Set.of());
    return Stream.concat(
            index.loading().stream(), Stream.generate(() -> index.nextRequest(0.1)).limit(50))
        .toList();
  }

  private DuelServers servers(Cluster other) {
    return new DuelServers(Server.of(peer), Server.of(other), List.of(), "duel");
  }

  private static Cluster start(Engine engine) {
    return Cluster.start(ClusterOptions.defaults().withEngine(engine));
  }
}
