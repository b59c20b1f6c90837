package dev.shardlab.bench.race;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.http.HttpEndpoint;
import dev.shardlab.json.Json;
import dev.shardlab.rest.RestApi;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A second Shardlab plays the peer. */
class RaceTest {
  private final Cluster cluster = Cluster.start(ClusterOptions.defaults());
  private final RestApi peer = new RestApi(cluster);
  private final HttpEndpoint endpoint = HttpEndpoint.start(peer, 0);
  private final StringWriter printed = new StringWriter();

  @AfterEach
  void stop() {
    endpoint.close();
    cluster.close();
  }

  @Test
  void everyRequest_isAnswered() {
    assertThat(run(Race::new, "")).as("%s", printed).isZero();
    assertThat(printed.toString().lines())
        .filteredOn(line -> line.matches("\\| \\w+/\\S+ \\| [\\d.]+ .*"))
        .hasSameSizeAs(RaceWorkload.of("any", 1).searches());
  }

  @Test
  void race_sumsUpTheRatios_andLeavesNoIndexBehind() {
    assertThat(race("--only terms-avg|churning-terms")).isZero();
    assertThat(printed.toString())
        .containsPattern(
            "\\| core, to the fastest peer \\| 1 \\| [\\d.]+ \\| [\\d.]+ \\(terms-avg\\)");
    assertThat(peer.handle("GET", "/_all", "").json()).isEmpty();
  }

  @Test
  void keptIndex_isReused_andAnotherAnswerFailsTheRace() {
    assertThat(race("--keep --only core/stats")).isZero();
    peer.handle("PUT", "/shardlab-race-logs-500/_doc/1?refresh", "{\"bytes\": -7}");

    assertThat(race("--keep --only core/stats")).isEqualTo(1);
    assertThat(printed.toString())
        .contains("- core/stats: .aggregations.traffic.min", "-7.0 by other");
  }

  @Test
  void growth_comparesTheTwoSizes() {
    assertThat(run(Growth::new, "--only terms-few")).isZero();
    assertThat(printed.toString())
        .contains("| Documents | 50 | 500 | Ratio |", "| logs, load seconds |")
        .contains("| after loading, heap MB |", "| core/terms-few, milliseconds |");
  }

  @Test
  void agreement_needsOnePeer_andEveryCellOfTheSql() {
    RaceSearch search =
        RaceWorkload.of("any", 1)
            .only(Pattern.compile("terms-avg"), Pattern.compile("logs"))
            .searches()
            .get(0);
    JsonNode ours = Json.parse("{\"key\": \"a\", \"value\": 1.5}");
    JsonNode other = Json.parse("{\"key\": \"a\", \"value\": 1.51}");

    assertThat(AnswerCheck.withPeers(search, ours, Map.of("x", other, "y", ours))).isEmpty();
    assertThat(AnswerCheck.withPeers(search, ours, Map.of("x", other)))
        .contains(".value: 1.5, expected 1.51 by x");
    assertThat(AnswerCheck.withSql(search, ours, Json.parse("[\"a\", 1.5000001]"))).isEmpty();
    assertThat(AnswerCheck.withSql(search, ours, Json.parse("[\"a\", 1.51]"))).isPresent();
  }

  @Test
  void ratios_areSummedUpByTheirGeometricMean() {
    Ratios ratios = new Ratios();
    ratios.add("slow", 0.5);
    ratios.add("fast", 32);
    Ratios.print(Map.of("all", ratios), new PrintWriter(printed));

    assertThat(printed.toString()).contains("| all | 2 | 4.0 | 0.50 (slow) | 32.0 (fast) |");
  }

  private int race(String options) {
    return run(Race::new, "--peer other=" + endpoint.url() + " " + options);
  }

  private int run(Function<PrintWriter, Object> command, String options) {
    return RaceOptions.commandLine(command.apply(new PrintWriter(printed)))
        .execute(("--documents 500 --warm-up 0 --rounds 1 " + options).split(" "));
  }
}
