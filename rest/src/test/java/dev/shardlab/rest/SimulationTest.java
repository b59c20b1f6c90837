package dev.shardlab.rest;

import static dev.shardlab.rest.RestFixture.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.TimedOutcome;
import dev.shardlab.network.Reply;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.serialization.MessageSizer;
import dev.shardlab.simulation.SimulationOptions;
import dev.shardlab.wire.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SimulationTest extends SimulatedFixture {
  @Test
  void refreshInterval_passesInVirtualTime() {
    start(1, SimulationOptions.defaults());
    ok("PUT /late {'settings': {'refresh_interval': '1h'}}");
    ok("PUT /late/_doc/1 {'n': 1}");
    simulation.advance(Duration.ofMinutes(59));
    assertThat(ok("GET /late/_count").path("count").asInt()).isZero();
    simulation.advance(Duration.ofMinutes(2));
    assertThat(ok("GET /late/_count").path("count").asInt()).isOne();
    assertThat(simulation.clock().instant())
        .isBetween(START.plusSeconds(3660), START.plusSeconds(3661));
  }

  @Test
  void shardSearches_shareTheCores() {
    start(1, onlyShardSearchesCost(Duration.ofMillis(10)));
    load(5, 0, 20);
    assertThat(timedSearch(SUM).latency())
        .as("three turns of two cores")
        .isEqualTo(Duration.ofMillis(30));
    simulation.slow(0, 4);
    assertThat(timedSearch(SUM).latency()).isEqualTo(Duration.ofMillis(120));
  }

  @Test
  void links_costTheirLatency_andTheirBytes() {
    start(
        2,
        onlyShardSearchesCost(Duration.ZERO)
            .withLatency(Duration.ofMillis(7))
            .withBandwidth(1_000_000));
    load(2, 0, 20);
    long before = simulation.bytesSent();
    Duration latency = timedSearch(SUM).latency();
    long bytes = simulation.bytesSent() - before;
    assertThat(bytes).isBetween(100L, 1000L);
    assertThat(latency).isEqualTo(Duration.ofMillis(14).plusNanos(bytes * 1000));
  }

  @Test
  void rememberedSize_equalsWhatKryoWrites() {
    start(1, SimulationOptions.defaults());
    SearchRequest request = cluster.execute(new ParseSearch(json(SUM), Map.of(), false));
    Reply message = new Reply.Answered(1, List.of(request, request));
    MessageSizer scales = new MessageSizer();
    long written = new Wire(List.of(Reply.class, SearchRequest.class)).write(message).length;
    assertThat(scales.sizeInBytes(message))
        .isEqualTo(scales.sizeInBytes(message))
        .isCloseTo(written, withinPercentage(5));
  }

  @Test
  void slowNode_timesOut_andTheOtherShardsStillAnswer() {
    start(2, onlyShardSearchesCost(Duration.ofMillis(10)));
    load(2, 0, 20);
    simulation.slow(1, 100);
    JsonNode response = ok("GET /events/_search?timeout=50ms " + SUM);
    assertThat(response.path("timed_out").asBoolean()).isTrue();
    assertThat(response.path("took").asInt()).isBetween(50, 52);
    assertThat(response.at("/hits/total/value").asInt()).isBetween(1, 19);
    assertThat(
            send("GET /events/_search?timeout=50ms&allow_partial_search_results=false&request_cache=false "
                    + SUM)
                .status())
        .isEqualTo(504);
  }

  @Test
  void fullQueue_rejectsShards() {
    start(1, onlyShardSearchesCost(Duration.ofMillis(10)).withSearchQueue(1));
    load(5, 0, 20);
    JsonNode shards = ok("GET /events/_search " + SUM).path("_shards");
    assertThat(shards.path("failed").asInt()).isEqualTo(2);
    assertThat(shards.at("/failures/0/reason/type").asText())
        .endsWith("rejected_execution_exception");
  }

  @Test
  void lostMessages_failTheirShards_afterThePatience() {
    start(2, SimulationOptions.defaults());
    load(2, 0, 20);
    simulation.lose(1);
    TimedOutcome<SearchResponse> search = timedSearch(SUM);
    assertThat(search.latency()).isBetween(PATIENCE, PATIENCE.plusSeconds(1));
    assertThat(search.outcome().orThrow().shards().successful()).isOne();
  }

  @Test
  void controls_nameWhatIsWrong() {
    start(2, SimulationOptions.defaults());
    assertThatThrownBy(() -> simulation.slow(2, 3)).hasMessageContaining("no node [2]");
    assertThatThrownBy(() -> simulation.slow(0, Double.NaN)).hasMessageContaining("slowdown");
    assertThatThrownBy(() -> simulation.lose(1.5)).hasMessageContaining("from 0 to 1");
    assertThatThrownBy(() -> simulation.advance(Duration.ofSeconds(-1)))
        .hasMessageContaining("cannot go back");
    cluster.close();
    assertThatThrownBy(cluster::state).hasMessageContaining("stopped");
  }
}
