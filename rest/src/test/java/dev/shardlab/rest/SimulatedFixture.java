package dev.shardlab.rest;

import static dev.shardlab.rest.RestFixture.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.cluster.Simulation;
import dev.shardlab.cluster.TimedOutcome;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.segment.Effort;
import dev.shardlab.simulation.CostModel;
import dev.shardlab.simulation.SimulationOptions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A simulated cluster with one index. Requests are lines, with single quotes for double. */
abstract class SimulatedFixture {
  static final Instant START = Instant.parse("2024-06-01T12:00:00Z");
  static final Duration PATIENCE = Duration.ofMinutes(2);
  static final String SUM = "{'size': 0, 'aggs': {'sum': {'sum': {'field': 'n'}}}}";

  Cluster cluster;
  Simulation simulation;
  private RestApi api;

  void start(int nodes, SimulationOptions hardware) {
    cluster =
        Cluster.start(
            ClusterOptions.defaults()
                .withNodes(nodes)
                .withPatience(PATIENCE)
                .withClock(Clock.fixed(START, ZoneOffset.UTC))
                .simulated(hardware));
    simulation = cluster.simulation();
    api = new RestApi(cluster);
  }

  static SimulationOptions onlyShardSearchesCost(Duration each) {
    return SimulationOptions.defaults()
        .withCosts(
            new CostModel(
                Stream.of(Effort.Unit.values())
                    .collect(
                        Collectors.toMap(
                            unit -> unit,
                            unit -> unit == Effort.Unit.SHARD_READS ? each.toNanos() : 0.0))));
  }

  /** Documents 0, 1, 2 and so on, each with its number in {@code n}. */
  void load(int shards, int replicas, int count) {
    ok(
        "PUT /events {'settings': {'number_of_shards': %d, 'number_of_replicas': %d, 'refresh_interval': -1, 'requests.cache.enable': false}}"
            .formatted(shards, replicas));
    ok(
        "POST /events/_bulk?refresh "
            + IntStream.range(0, count)
                .mapToObj("{'index': {'_id': '%1$d'}}\n{'n': %1$d}\n"::formatted)
                .collect(Collectors.joining()));
  }

  TimedOutcome<SearchResponse> timedSearch(String body) {

    return cluster.await(
        simulation.submitAt(
            simulation.elapsed(),
            new ParseSearch(json(body), Map.of(), false).over(SearchScope.of("events"))));
  }

  RestResponse send(String line) {
    String[] parts = line.replace('\'', '"').split(" ", 3);
    return api.handle(parts[0], parts[1], parts.length > 2 ? parts[2] : "");
  }

  JsonNode ok(String line) {
    RestResponse response = send(line);
    assertThat(response.status()).as(response.text()).isBetween(200, 201);
    return response.json();
  }
}
