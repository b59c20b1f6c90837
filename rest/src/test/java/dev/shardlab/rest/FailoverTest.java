package dev.shardlab.rest;

import static dev.shardlab.rest.RestFixture.json;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.TimedOutcome;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.PutSettings;
import dev.shardlab.node.Master;
import dev.shardlab.operation.Operation;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.simulation.SimulationOptions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FailoverTest extends SimulatedFixture {
  private static final Duration DETECTION = SimulationOptions.defaults().detection();

  @BeforeEach
  void startThreeNodes() {
    start(3, SimulationOptions.defaults());
  }

  @Test
  void replicas_holdEveryWrite_underTheSameNumbers() {
    load(3, 1, 30);
    assertThat(
            ok("POST /events/_update/7?refresh {'script': 'ctx._source.n += 100'}").path("_shards"))
        .isEqualTo(json("{'total': 2, 'successful': 2, 'failed': 0}"));
    ok("DELETE /events/_doc/8");
    assertThat(ok("POST /events/_forcemerge?max_num_segments=1").at("/_shards/successful").asInt())
        .isEqualTo(6);
    assertThat(ok("GET /_stats/docs").findValues("count"))
        .extracting(JsonNode::asInt)
        .startsWith(29, 58);
    assertThat(
            Stream.of(0, 1, 2)
                .map(
                    node ->
                        ok("GET /events/_search?preference=_prefer_nodes:node-"
                                + node
                                + " {'size': 30, 'version': true, 'seq_no_primary_term': true}")
                            .path("hits"))
                .distinct())
        .hasSize(1);
    assertThat(health()).isEqualTo("green");
  }

  @Test
  void preference_keepsToOneCopysCache_whereSearchesOtherwiseSpread() {
    load(1, 2, 10);
    ok(
        "PUT /_cluster/settings {'transient': {'cluster.routing.use_adaptive_replica_selection': false}}");
    assertThat(missesOfThirtySearches("&preference=user-1")).isOne();
    assertThat(missesOfThirtySearches("")).isEqualTo(3);
    assertThat(send("GET /events/_search?preference=_primary").text())
        .contains("no Preference for [_primary]");
    assertThat(send("GET /events/_search?preference=_only_nodes:zz").text())
        .contains("no data nodes with criteria [zz] found for shard: [events][0]");
  }

  @Test
  void slowNode_isMostlyAvoided_unlessAdaptiveSelectionIsOff() {
    load(6, 1, 30);
    simulation.slow(2, 1000);
    assertThat(slowAmongSixtySearches()).isBetween(1L, 6L);
    ok(
        "PUT /_cluster/settings {'transient': {'cluster.routing.use_adaptive_replica_selection': false}}");
    assertThat(slowAmongSixtySearches()).isGreaterThan(40);
  }

  @Test
  void stoppedMaster_isReplaced_andItsCopiesArePromotedAndRebuilt() {
    load(3, 1, 30);
    simulation.stop(0);
    assertThat(count()).isEqualTo(30);
    assertThat(
            ok("GET /_cluster/health?wait_for_status=green&wait_for_nodes=2")
                .path("active_shards")
                .asInt())
        .isEqualTo(6);
    assertThat(send("GET /_cat/nodes?h=name,master").text()).isEqualTo("node-1 *\nnode-2 -\n");
    assertThat(
            IntStream.range(0, 30)
                .map(id -> ok("PUT /events/_doc/" + id + " {'m': 1}").path("_primary_term").asInt())
                .distinct()
                .boxed())
        .containsExactlyInAnyOrder(1, 2);
    simulation.stop(1);
    assertThat(count()).isEqualTo(30);
    assertThat(health()).isEqualTo("yellow");
    simulation.restart(0);
    ok("GET /_cluster/health?wait_for_status=green");
    assertThat(ok("GET /events/_count?preference=_only_nodes:node-0").path("count").asInt())
        .isEqualTo(30);
  }

  @Test
  void shardWithNoReplica_isRed_andSearchesSaySo() {
    load(3, 0, 30);
    simulation.stop(2);
    simulation.advance(Duration.ofSeconds(1));
    assertThat(health()).isEqualTo("red");
    assertThat(send("GET /_cat/shards?h=shard,prirep,state").text()).endsWith("2 p UNASSIGNED\n");
    JsonNode shards = ok("GET /events/_search").path("_shards");
    assertThat(shards.path("failed").asInt()).isOne();
    assertThat(shards.at("/failures/0/reason/type").asText())
        .isEqualTo("no_shard_available_action_exception");
    assertThat(send("GET /events/_search?allow_partial_search_results=false").status())
        .isEqualTo(503);
    simulation.restart(2);
    simulation.advance(Duration.ofMinutes(1));
    assertThat(health()).as("an empty node cannot stand in for the lost copy").isEqualTo("red");
  }

  @Test
  void partition_holdsASearchUntilItIsNoticed_thenFailsOver() {
    load(6, 1, 30);
    simulation.partition(Set.of(2));
    JsonNode response = ok("GET /events/_search?preference=_prefer_nodes:node-2");
    assertThat(response.path("took").asLong())
        .isBetween(DETECTION.toMillis() - 100, DETECTION.toMillis() + 100);
    assertThat(response.at("/hits/hits").size()).isEqualTo(10);
    assertThat(response.at("/_shards/failed").asInt()).isZero();
    assertThat(simulation.failovers()).isEqualTo(4);
    assertThat(
            cluster
                .await(simulation.submitAt(Duration.ZERO, 2, session -> completedFuture(1)))
                .outcome()
                .failure())
        .isEqualTo(Master.NO_MASTER);
  }

  @Test
  void count_afterALostCall_isWholeFromTheNextCopy() {
    load(6, 1, 30);
    simulation.partition(Set.of(2));
    simulation.at(simulation.elapsed().plusSeconds(1), simulation::heal);

    JsonNode response = ok("GET /events/_count?preference=_prefer_nodes:node-2");

    assertThat(simulation.elapsed()).isGreaterThan(PATIENCE);
    assertThat(response.path("count").asInt()).isEqualTo(30);
    assertThat(response.at("/_shards/failed").asInt()).isZero();
  }

  @Test
  void lease_outlastsTheWaitForEveryCopyOfAnotherShard() {
    start(4, SimulationOptions.defaults().withDetection(Duration.ofHours(1)));
    load(2, 2, 30);
    // The second shard is on the three nodes that are cut off, and the first is on this one too.
    simulation.partition(Set.of(0));

    JsonNode response = ok("GET /events/_search?preference=_local");

    assertThat(response.at("/_shards/successful").asInt()).isOne();
    assertThat(response.at("/hits/hits")).hasSize(10);
  }

  @Test
  void badQuery_isRefusedAsSuch_thoughTheLastCopyTriedHasGone() {
    load(1, 2, 5);
    Operation<ClusterState> dropReplicas =
        session ->
            session.change(
                new PutSettings(
                    IndexPattern.of("events"), json("{'number_of_replicas': 0}"), false));
    var search =
        new ParseSearch(json("{'query': {'term': {'n': 'x'}}}"), Map.of(), false)
            .over(SearchScope.of("events"));
    var unused = simulation.submitAt(simulation.elapsed(), dropReplicas);
    List<CompletableFuture<TimedOutcome<SearchResponse>>> answers =
        IntStream.range(0, 30)
            .mapToObj(n -> simulation.submitAt(simulation.elapsed().plusNanos(n * 50_000L), search))
            .toList();

    simulation.drain();

    assertThat(answers)
        .allSatisfy(
            answer -> assertThat(answer.join().outcome().failure().status()).isEqualTo(400));
  }

  @Test
  void writeWithAGeneratedId_thatIsSentAgain_isAcknowledgedAndStoredOnce() {
    Duration latency = Duration.ofMillis(100);
    start(3, SimulationOptions.defaults().withLatency(latency));
    load(3, 2, 1);
    // By then the primary has shipped the write to its replicas, but has not heard from them.
    simulation.at(simulation.elapsed().plus(latency.multipliedBy(3)), () -> simulation.stop(1));

    JsonNode response = ok("POST /events/_bulk?refresh " + "{'create': {}}\n{'n': 1}\n".repeat(20));

    assertThat(response.findValuesAsText("result")).as("some are sent twice").contains("updated");
    assertThat(response.path("errors").asBoolean()).isFalse();
    assertThat(count()).isEqualTo(21);
  }

  @Test
  void scroll_goesOn_afterItsReplicaIsDropped() {
    load(1, 2, 30);
    JsonNode first = ok("GET /events/_search?scroll=1m&size=20&preference=_only_nodes:node-2");

    ok("PUT /events/_settings {'number_of_replicas': 0}");

    assertThat(ok("GET /_search/scroll/" + first.path("_scroll_id").asText()).at("/hits/hits"))
        .hasSize(10);
  }

  @Test
  void deleteByQuery_readsTheNextCopy_whenANodeHasStopped() {
    load(6, 1, 30);
    simulation.stop(2);

    JsonNode response = ok("POST /events/_delete_by_query?q=*");

    assertThat(response.path("deleted").asInt()).isEqualTo(30);
  }

  @Test
  void collapse_reportsAShardThatItsInnerHitsLost() {
    load(3, 0, 30);
    String search = "{'size': 30, 'collapse': {'field': 'n', 'inner_hits': {'name': 'all'}}}";
    Duration whole = timedSearch(search).latency();
    simulation.at(simulation.elapsed().plus(whole.dividedBy(2)), () -> simulation.stop(2));

    SearchResponse response = timedSearch(search).outcome().orThrow();

    assertThat(response.hits().hits()).as("the first search was whole").hasSize(30);
    assertThat(response.shards().successful()).isEqualTo(2);
  }

  @Test
  void copyThatWasOnlyCutOff_comesBackWithItsDocuments() {
    load(3, 0, 30);
    simulation.partition(Set.of(0));
    simulation.advance(DETECTION.plusSeconds(1));
    assertThat(health()).isEqualTo("red");
    simulation.heal();
    ok("GET /_cluster/health?wait_for_status=green");
    assertThat(count()).isEqualTo(30);
  }

  @Test
  void copyThatMissedAWrite_isNeverPromoted() {
    simulation.stop(2);
    simulation.advance(Duration.ofSeconds(1));
    load(1, 1, 5);
    simulation.cut(0, 1);
    assertThat(ok("PUT /events/_doc/x {'n': 1}").path("_shards"))
        .isEqualTo(json("{'total': 2, 'successful': 1, 'failed': 1}"));
    simulation.restart(2);
    simulation.cut(0, 2);
    simulation.advance(DETECTION.plusSeconds(1));
    simulation.stop(0);
    simulation.heal();
    simulation.advance(Duration.ofMinutes(1));
    assertThat(send("GET /events/_count").status()).isEqualTo(503);
  }

  @Test
  void clusterThatLostEveryNode_startsEmpty() {
    load(1, 1, 5);
    IntStream.range(0, 3).forEach(simulation::stop);
    assertThat(send("GET /events/_count").text()).contains("node_closed_exception");
    simulation.restart(1);
    simulation.advance(Duration.ofSeconds(2));
    assertThat(send("GET /events/_count").status()).isEqualTo(404);
  }

  private long missesOfThirtySearches(String parameters) {
    IntStream.range(0, 30)
        .forEach(search -> ok("GET /events/_search?request_cache=true" + parameters + " " + SUM));
    return ok("GET /events/_stats").at("/_all/total/request_cache/miss_count").asLong();
  }

  private long slowAmongSixtySearches() {
    return IntStream.range(0, 60)
        .filter(search -> timedSearch(SUM).latency().toMillis() > 20)
        .count();
  }

  private String health() {
    return ok("GET /_cluster/health").path("status").asText();
  }

  private int count() {
    simulation.advance(Duration.ofSeconds(1));
    JsonNode response = ok("GET /events/_count");
    assertThat(response.at("/_shards/failed").asInt()).isZero();
    return response.path("count").asInt();
  }
}
