package dev.shardlab.cli;

import static dev.shardlab.cli.Gateway.question;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.Progress;
import dev.shardlab.input.remote.RemoteOptions;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.Measurement;
import dev.shardlab.lab.MeasurementJson;
import dev.shardlab.lab.RealCluster;
import dev.shardlab.question.Question;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The truth that aggregations find on our own server must be the one that the lab reads from the
 * documents. {@code -Dinplace.draws} and {@code -Dinplace.seed} make a longer run.
 */
class InPlaceDuelTest {
  private static final int DRAWS = Integer.getInteger("inplace.draws", 200);
  private static final long SEED = Long.getLong("inplace.seed", 1);

  /** So low that these few documents take partitions, pages and several rounds. */
  private static final int SHARD_BUCKETS = 2_500;

  /**
   * A proof stops before the end of a long tie, and formats no percentile. A tiny error shows the
   * last bit of the truth, so it is compared as {@code relative_error}.
   */
  private static final String NOT_COMPARED = "tie|tied|error|\\w+_as_string";

  private static final String OF_THE_ANSWER = NOT_COMPARED + "|reported|\\w*error|true_rank";

  @ParameterizedTest
  @EnumSource(Engine.class)
  void theTruthInPlace_isTheTruthOfTheDocuments(Engine engine) {
    Random random = new Random(SEED * 31 + engine.toString().hashCode());
    AwkwardLogs logs = new AwkwardLogs(random);
    int draws = DRAWS / Engine.values().length;
    List<String> unchecked = new ArrayList<>();
    int compared = 0;
    try (Lab lab =
            new Lab(ClusterOptions.defaults().withEngine(engine).withCores(8), Progress.SILENT);
        Gateway gateway = new Gateway(lab.cluster())) {
      fill(gateway, logs, engine == Engine.ES8 || engine == Engine.OS2);
      for (int draw = 0; draw < draws; draw++) {
        String search = logs.search();
        Question question = question(search);
        if (lab.send("POST", "/logs-*/_search?allow_partial_search_results=false", search).status()
            != 200) {
          continue;
        }
        gateway.send("PUT", "/_cluster/settings", "{'transient': {'search.max_buckets': null}}");
        ObjectNode expected =
            MeasurementJson.of(
                lab.measure("logs-*", question, WhatIf.AS_IT_IS, Verdict.DEFAULT_TOLERANCE));
        gateway.send(
            "PUT",
            "/_cluster/settings",
            "{'transient': {'search.max_buckets': %s}}".formatted(draw % 3 == 0 ? "1500" : "null"));
        gateway.behave(
            (request, cluster) ->
                request.line().contains("scroll")
                    ? Gateway.Reply.error(403, "security_exception")
                    : cluster.get());
        try (RealCluster cluster =
            gateway.connect(
                200,
                draw % 2 == 0 ? SHARD_BUCKETS : RemoteOptions.DEFAULT_SHARD_BUCKETS,
                Duration.ofMinutes(1))) {
          Measurement measured =
              cluster.measure("logs-*", question, WhatIf.AS_IT_IS, Verdict.DEFAULT_TOLERANCE);
          ObjectNode found = MeasurementJson.of(measured);
          boolean sameAnswer =
              expected
                  .path("aggregations")
                  .findValues("reported")
                  .equals(found.path("aggregations").findValues("reported"));
          assertSame(
              search,
              "",
              expected.path("aggregations"),
              found.path("aggregations"),
              sameAnswer ? NOT_COMPARED : OF_THE_ANSWER);
          compared++;
          if (!measured.differences().isComplete()) {
            unchecked.add(search + ": " + measured.differences().compared().unchecked());
          } else if (sameAnswer) {
            assertThat(found.path("verdict")).as(search).isEqualTo(expected.path("verdict"));
            assertThat(found.path("causes").findValuesAsText("type"))
                .as(search)
                .isEqualTo(expected.path("causes").findValuesAsText("type"));
          } else {
            assertThat(search)
                .as("only a t-digest differs from search to search")
                .containsPattern("percentile|boxplot|median");
          }
        }
        gateway.send("PUT", "/_cluster/settings", "{'transient': {'search.max_buckets': null}}");
      }
    }
    assertThat(compared).isGreaterThan(draws * 3 / 4);
    assertThat(unchecked).hasSizeLessThanOrEqualTo(draws / 20);
  }

  /** Three indices of one to three shards, each of several segments. */
  private static void fill(Gateway gateway, AwkwardLogs logs, boolean withWeights) {
    for (int index = 1; index <= 3; index++) {
      gateway.send(
          "PUT",
          "/logs-" + index,
          "{'settings': {'number_of_shards': %d, 'refresh_interval': -1}, 'mappings': %s}"
              .formatted(index, AwkwardLogs.MAPPING));
      for (int segment = 0; segment < 3; segment++) {
        String bulk =
            IntStream.range(0, 700)
                .mapToObj(
                    n ->
                        "{'index': {}}\n"
                            + (withWeights && n % 50 == 0
                                ? "{'_doc_count': 3, " + logs.document().substring(1)
                                : logs.document())
                            + "\n")
                .collect(Collectors.joining());
        gateway.send("POST", "/logs-" + index + "/_bulk?refresh=true", bulk);
      }
    }
  }

  private static void assertSame(
      String search, String path, JsonNode expected, JsonNode found, String skipped) {
    if (found.has("unchecked") || (path.endsWith("true_rank") && found.isNull())) {
      return;
    }
    if (expected.isArray()) {
      assertThat(found.size())
          .as("%s at %s: %s for %s", search, path, found, expected)
          .isEqualTo(expected.size());
      IntStream.range(0, expected.size())
          .forEach(
              i -> assertSame(search, path + "/" + i, expected.path(i), found.path(i), skipped));
    } else if (expected.isObject()) {
      Stream.concat(expected.propertyStream(), found.propertyStream())
          .map(Map.Entry::getKey)
          .distinct()
          .filter(name -> !name.matches(skipped))
          .forEach(
              name ->
                  assertSame(
                      search, path + "/" + name, expected.path(name), found.path(name), skipped));
    } else if (expected.isNumber() && found.isNumber()) {
      assertThat(found.asDouble())
          .as("%s at %s", search, path)
          .isCloseTo(
              expected.asDouble(), within(1e-9 * Math.max(1, Math.abs(expected.asDouble()))));
    } else {
      assertThat(found.toString()).as("%s at %s", search, path).isEqualTo(expected.toString());
    }
  }
}
