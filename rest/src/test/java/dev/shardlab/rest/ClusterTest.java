package dev.shardlab.rest;

import static dev.shardlab.rest.RestFixture.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.operation.Bulk;
import dev.shardlab.operation.BulkResponse;
import dev.shardlab.operation.RefreshPolicy;
import dev.shardlab.shard.Write;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClusterTest {
  private static final String TOP_KINDS =
      "{'size': 3, 'sort': {'n': 'desc'}, 'aggs': {'a': {'terms': {'field': 'kind.keyword', 'size': 2, 'shard_size': 2}}}}";
  private static final ClusterOptions OPTIONS =
      ClusterOptions.defaults().withClock(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));

  @Test
  void threeNodesOverKryo_answerAsOneNodeDoes() {
    WireTransport transport = new WireTransport();
    String expected = story(OPTIONS);
    assertThat(
            story(
                OPTIONS.withNodes(3).withTransport(transport).withPatience(Duration.ofSeconds(20))))
        .isEqualTo(expected);
    assertThat(transport.crossings()).isPositive();
  }

  @Test
  void seed_decidesTheGeneratedIds() {
    assertThat(story(OPTIONS.withSeed(1))).isNotEqualTo(story(OPTIONS));
  }

  @Test
  void dynamicMapping_followsTheOrderOfTheRequest_whicheverShardIsFirst() {
    try (Cluster cluster = Cluster.start(OPTIONS)) {
      cluster.createIndex("mixed", json("{'settings': {'number_of_shards': 8}}"));
      BulkResponse response =
          cluster.bulk(
              IntStream.range(0, 50)
                  .mapToObj(
                      n ->
                          write(
                              "mixed", n == 0 ? "{'v': 1}" : "{'v': 'word', 'f" + n % 5 + "': 1}"))
                  .toList());

      assertThat(cluster.state().index("mixed").mapping().field("v").typeName()).isEqualTo("long");
      assertThat(response.items()).filteredOn(item -> item.status() == 201).hasSize(1);
      assertThat(response.firstRefused()).isOne();
    }
  }

  @Test
  void concurrentWriters_toAnIndexThatDoesNotExistYet_loseNothing() {
    try (Cluster cluster = Cluster.start(OPTIONS.withNodes(2))) {
      IntStream.range(0, 100)
          .mapToObj(
              n ->
                  cluster.submit(
                      new Bulk(
                          List.of(write("fresh", "{'f" + n % 10 + "': " + n + "}")),
                          RefreshPolicy.IMMEDIATE)))
          .toList()
          .forEach(response -> assertThat(response.join().firstFailure()).isNull());
      assertThat(cluster.search("fresh", json("{}")).hits().total()).isEqualTo(100);
    }
  }

  @Test
  void closedCluster_refusesAtOnce() {
    Cluster cluster = Cluster.start(OPTIONS);
    CompletableFuture<Object> endless = cluster.submit(session -> new CompletableFuture<>());
    cluster.close();
    assertThat(endless).isCompletedExceptionally();
    assertThatThrownBy(cluster::state)
        .isInstanceOf(EngineException.class)
        .hasMessageContaining("stopped");
  }

  /** Uses every kind of message between nodes, and gives all that the cluster said. */
  private static String story(ClusterOptions options) {
    try (Cluster cluster = Cluster.start(options)) {
      for (String index : List.of("source", "copy")) {
        cluster.createIndex(
            index,
            json(
                "{'settings': {'number_of_shards': 5, 'number_of_replicas': 0, 'refresh_interval': -1}, 'aliases': {'{index}-high': {'filter': {'range': {'n': {'gte': 9}}}}}}"));
      }
      cluster.bulk(
          IntStream.range(0, 200)
              .mapToObj(n -> write("source", "{'kind': 'k" + n * n % 13 + "', 'n': " + n + "}"))
              .toList());
      cluster.refresh("source");
      assertThat(cluster.reindex("source", "copy").created()).isEqualTo(200);
      RestApi api = new RestApi(cluster);
      return Stream.of(
              "GET /copy-high/_search " + TOP_KINDS,
              "GET /copy/_search?scroll=1m {'size': 1}",
              "POST /copy/_update/a?_source=true {'doc': {'n': 1.5}, 'doc_as_upsert': true}",
              "PUT /copy/_create/a {}",
              "GET /copy/_doc/a {}",
              "POST /copy/_forcemerge?max_num_segments=1 {}",
              "POST /copy/_cache/clear {}",
              "GET /copy/_stats/docs {}",
              "DELETE /source {}")
          .map(line -> line.replace('\'', '"').split(" ", 3))
          .map(parts -> api.handle(parts[0], parts[1], parts[2]).text())
          .collect(Collectors.joining("\n"));
    }
  }

  private static Write write(String index, String source) {
    return Write.index(index, null, null, Json.bytes(json(source)));
  }
}
