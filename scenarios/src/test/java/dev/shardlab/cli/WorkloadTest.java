package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadTest {
  private static final String LOAD =
      "{load: {index: logs, generate: weblogs, documents: 600, shards: 6}}";
  private static final String COUNT = "{send: GET logs/_count, rate: 5, arrivals: even}";
  private static final String STORM =
      """
      cluster: {nodes: 3, simulation: {patience: 2s, detection: 1s}}
      steps:
        - %s
        - workload:
            for: 20s
            clients:
              users:
                rate: 10
                draw: {n: {distribution: zipf, values: 20, type: long}}
                send: |
                  GET logs/_search
                  {"size": 0, "timeout": "100ms", "query": {"range": {"bytes": {"gte": ${n}}}},
                   "aggs": {"p": {"percentiles": {"field": "latency"}}, "c": {"terms": {"field": "country"}}}}
              ingest: {write: logs, generate: weblogs, rate: 3, batch: 5}
            faults:
              - {at: 2s, lose: 0.05}
              - {at: 5s, slow: 2, by: 500}
              - {at: 8s, partition: [0]}
              - {at: 12s, heal: true}
              - {at: 14s, restart: 1}
      """
          .formatted(LOAD);

  @TempDir Path directory;

  @Test
  void aSeed_givesTheSameBytes_inAnotherJvm() throws IOException, InterruptedException {
    Path file = Files.writeString(directory.resolve("storm.yaml"), STORM);
    Process other =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "run",
                file.toString(),
                "--seed",
                "7",
                "--out",
                directory.resolve("there").toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    Invocation here =
        Invocation.of(directory, "", "run storm.yaml --seed 7 --out " + directory.resolve("here"));

    assertThat(new String(other.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .isEqualTo(here.out())
        .contains("Partial answers");
    assertThat(other.waitFor()).isZero();
    for (String name : List.of("report.json", "report.html", "timeline.csv")) {
      assertThat(directory.resolve("here").resolve(name))
          .hasSameBinaryContentAs(directory.resolve("there").resolve(name));
    }
    assertThat(Invocation.of(directory, "", "run storm.yaml --seed 8").out())
        .isNotEqualTo(here.out());
  }

  @Test
  void partialAnswer_isSetBesideTheDocumentsOfTheDeadNode() throws IOException {
    JsonNode steps =
        steps(
            "{nodes: 2}",
            LOAD,
            "{console: 'PUT logs/_settings {\"number_of_replicas\": 0}'}",
            "{fault: {stop: 1}}",
            "{advance: 1s}",
            "{console: GET logs/_count}",
            "{workload: {for: 2s, clients: {a: " + COUNT + "}}}");
    int surviving = steps.at("/4/body/count").asInt();
    JsonNode client = steps.at("/5/clients/a");

    assertThat(surviving).isBetween(1, 599);
    assertThat(client.path("partial").asInt()).isEqualTo(10);
    assertThat(client.at("/partial_answers/worst/reported").asInt()).isEqualTo(surviving);
    assertThat(client.at("/partial_answers/median_error").asDouble())
        .isEqualTo((600 - surviving) / 600.0);
  }

  @Test
  void searchUnderWayOnADyingNode_failsOverToTheReplica() throws IOException {
    JsonNode run =
        steps(
                "{nodes: 2}",
                LOAD,
                "{workload: {for: 2s, faults: [{slow: 1, by: 10000}, {at: 100ms, stop: 1}], clients: {a: "
                    + COUNT
                    + "}}}")
            .path(1);

    assertThat(run.path("failovers").asInt()).isPositive();
    assertThat(run.at("/clients/a/whole").asInt()).isEqualTo(10);
  }

  @Test
  void shardThatRunsOutOfTime_saysSo_andIsNotCached() throws IOException {
    JsonNode run =
        steps(
                "{cores: 8}",
                LOAD,
                "{workload: {for: 3s, faults: {slow: 0, by: 100}, clients: {a: {send: 'GET logs/_search?size=0&timeout=1ms', arrivals: even}}}}")
            .path(1);

    assertThat(run.at("/clients/a/timed_out").asInt()).isEqualTo(3);
    assertThat(run.at("/request_cache/misses")).hasToString("{\"timed_out\":18}");
  }

  @Test
  void cacheCounts_includeThoseOfNodesThatStopped() throws IOException {
    JsonNode run =
        steps(
                "{nodes: 2}",
                LOAD,
                "{workload: {for: 3s, faults: [{at: 2500ms, stop: 0}, {at: 2500ms, stop: 1}], clients: {a: "
                    + COUNT
                    + "}}}")
            .path(1);

    assertThat(run.at("/request_cache/lookups").asInt())
        .isPositive()
        .isEqualTo(6 * run.at("/clients/a/whole").asInt());
  }

  @Test
  void partialAnswer_withNothingToCompare_isUnchecked() throws IOException {
    JsonNode answers =
        steps(
                "{nodes: 2}",
                LOAD,
                "{console: \"PUT logs/_settings\\n{\\\"number_of_replicas\\\": 0}\"}",
                "{workload: {for: 3s, faults: {stop: 1}, clients: {a: {send: 'GET logs/_search?track_total_hits=false', arrivals: even}}}}")
            .at("/2/clients/a/partial_answers");

    assertThat(answers.path("unchecked").asInt()).isEqualTo(3);
  }

  @Test
  void overload_isAnsweredWith429_andSlowsTheRest() throws IOException {
    JsonNode timeline =
        steps(
                "{simulation: {search_queue: 3}}",
                LOAD,
                "{workload: {for: 2s, window: 1s, faults: {at: 1s, slow: 0, by: 100}, clients: {a: {send: GET logs/_search, rate: 50}}}}")
            .at("/1/clients/a/timeline");

    assertThat(timeline.at("/1/rejected").asInt())
        .isGreaterThan(timeline.at("/0/rejected").asInt());
    assertThat(timeline.at("/1/modelled_ms/p50").asDouble())
        .isGreaterThan(10 * timeline.at("/0/modelled_ms/p50").asDouble());
  }

  @Test
  void smallCache_evicts_whereTheBestPolicyWouldHit() throws IOException {
    JsonNode cache =
        steps(
                "{request_cache_bytes: 20000}",
                LOAD,
                "{workload: {for: 10s, clients: {a: {send: 'GET logs/_count?q=status:${n}', rate: 20, draw: {n: {type: long, values: 10}}}}}}")
            .at("/1/request_cache");

    assertThat(cache.at("/misses/first_sight").asInt()).isEqualTo(60);
    assertThat(cache.at("/misses/evicted").asInt()).isPositive();
    assertThat(cache.path("best_hit_rate").asDouble())
        .isGreaterThan(cache.path("hit_rate").asDouble());
  }

  @Test
  void log_isReplayedInOrderOfTime_andTheClockShowsItsWritesOnlyAfterTheRefreshInterval()
      throws IOException {
    Files.writeString(
        directory.resolve("log.ndjson"),
        """
        {"at": "2030-01-01T00:00:05Z", "path": "/logs/_bulk", "body": [{"index": {}}, {"status": 999}]}
        {"at": "2030-01-01T00:00:00Z", "method": "GET", "path": "/logs/_search", "body": {"size": 0}}
        {"at": "2030-01-01T00:00:01Z", "path": "/absent/_search"}
        """);
    String count = "{console: 'GET logs/_count?q=status:999'}";
    JsonNode steps =
        steps(
            "{}",
            LOAD,
            "{workload: {window: 1s, clients: {a: {log: log.ndjson, speed: 2}}}}",
            count,
            "{advance: 1s}",
            count);

    assertThat(steps.at("/1/clients/a/timeline").findValuesAsText("requests"))
        .containsExactly("2", "0", "1");
    assertThat(steps.at("/1/clients/a/errors/index_not_found_exception/requests").asInt()).isOne();
    assertThat(List.of(steps.at("/2/body/count").asInt(), steps.at("/4/body/count").asInt()))
        .containsExactly(0, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {workload: {clients: {a: {send: GET /a/_count}}}}                          | needs a length
          {workload: {for: 1s}}                                                      | [clients] takes from 1 to 100 names
          {workload: {for: 1s, clients: {a: {rate: 2}}}}                             | exactly one of [send], [write] and [log]
          {workload: {for: 1s, clients: {a: {send: GET /a/_count, rate: 0}}}}        | a number above 0
          {workload: {for: 1d, clients: {a: {send: GET /a/_count, rate: 1000}}}}     | at most 10000000 requests
          {workload: {for: 1h, window: 1s, clients: {a: {send: GET /a/_count}}}}     | a thousandth
          {workload: {for: 9s, clients: {a: {send: DELETE /a}}}}                     | can be scheduled
          {workload: {for: 9s, clients: {a: {send: 'GET /a/_search?sise=1'}}}}       | did you mean [size]
          {workload: {for: 1s, faults: {at: 2s, stop: 0}, clients: {a: {send: GET /a/_count}}}} | within the workload's 1s
          {workload: {for: 1s, cluster: {nodes: 2}, clients: {a: {send: GET /a/_count}}}}       | needs a [setup]
          {workload: {for: 1s, setup: [{console: GET /a}], clients: {a: {send: GET /a/_count}}}} | no such index [a]
          {fault: {stop: 1}}                                                         | from 0 to 0
          {fault: {stop: 0, lose: 1}}                                                | exactly one of
          {advance: -1}                                                              | from 0s to 365d
          """)
  void mistake_isRefusedWithItsLine(String step, String cause) throws IOException {
    Files.writeString(directory.resolve("a.yaml"), "steps:\n  - " + step);
    Invocation run = Invocation.of(directory, "", "run a.yaml");

    run.assertRefused("a.yaml:2: ");
    assertThat(run.err()).contains(cause);
  }

  private JsonNode steps(String cluster, String... steps) throws IOException {
    Files.writeString(
        directory.resolve("a.yaml"),
        "cluster: " + cluster + "\nsteps:\n  - " + String.join("\n  - ", steps));
    return Invocation.of(directory, "", "run a.yaml --format json").json().at("/files/0/steps");
  }
}
