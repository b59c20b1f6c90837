package dev.shardlab.cli;

import static dev.shardlab.cli.Gateway.question;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.input.Progress;
import dev.shardlab.input.remote.RemoteOptions;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.MeasurementJson;
import dev.shardlab.lab.RealCluster;
import dev.shardlab.question.Question;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Verdict;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The true variance, from the documents and in place, where the engines' formula fails. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TrueVarianceTest {
  /** Of ten consecutive whole numbers. */
  private static final double VARIANCE = 8.25;

  private final Lab lab = new Lab(ClusterOptions.defaults(), Progress.SILENT);
  private final Gateway gateway = new Gateway(lab.cluster());

  @BeforeAll
  void fill() {
    gateway.send(
        "PUT",
        "/readings",
        "{'settings': {'number_of_shards': 3}, 'mappings': {'properties': {'at': {'type': 'date'}, 'same': {'type': 'double'}, 'absent': {'type': 'long'}}}}");
    gateway.send(
        "POST",
        "/readings/_bulk?refresh",
        IntStream.range(0, 70)
            .mapToObj(
                n ->
                    "{'index': {'_id': '%d'}}\n{'small': %d, 'at': %d, 'same': 0.7}\n"
                        .formatted(n, n % 10, 1_767_225_600_000L + n % 10))
            .collect(Collectors.joining()));
  }

  @AfterAll
  void stop() {
    gateway.close();
    lab.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void largeValuesCloseTogether_areWrong_withTheCause(boolean inPlace) {
    JsonNode measured = measure("'s': {'extended_stats': {'field': 'at'}}", inPlace);

    assertThat(measured.path("verdict").asText()).isEqualTo("wrong");
    assertThat(measured.at("/aggregations/s/values/variance/true").asDouble())
        .isCloseTo(VARIANCE, withinPercentage(1e-10));
    assertThat(measured.path("causes").findValuesAsText("type"))
        .containsExactly("variance_rounding");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theVarianceOfBuckets_isTrueToo(boolean inPlace) {
    JsonNode measured =
        measure(
            """
            'all': {'filter': {'match_all': {}}, 'aggs': {
              'h': {'histogram': {'field': 'small', 'interval': 1}, 'aggs': {'m': {'max': {'field': 'at'}}}},
              's': {'extended_stats_bucket': {'buckets_path': 'h>m'}}}}""",
            inPlace);

    assertThat(measured.at("/aggregations/all/aggregations/s/values/variance/true").asDouble())
        .isCloseTo(VARIANCE, withinPercentage(1e-10));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theRoundingOfEqualValues_isClose(boolean inPlace) {
    JsonNode measured = measure("'s': {'extended_stats': {'field': 'same'}}", inPlace);

    assertThat(measured.at("/aggregations/s/values/variance/reported").asDouble()).isPositive();
    assertThat(measured.at("/aggregations/s/values/variance/true").asDouble(-1)).isZero();
    assertThat(measured.path("verdict").asText()).isEqualTo("close");
  }

  @Test
  void ordinaryValues_andNone_areRight_withoutAScript() {
    String both =
        "'s': {'extended_stats': {'field': 'small'}}, 'none': {'extended_stats': {'field': 'absent'}}";
    gateway.behave((request, cluster) -> cluster.get());
    JsonNode inPlace = measure(both, true);

    assertThat(gateway.heard()).noneMatch(request -> request.body().contains("script"));
    assertThat(inPlace.path("verdict").asText()).isEqualTo("right");
    assertThat(inPlace.at("/aggregations/none"))
        .isEqualTo(measure(both, false).at("/aggregations/none"));
  }

  private JsonNode measure(String aggregations, boolean inPlace) {
    Question question = question("{'aggs': {" + aggregations + "}}");
    try (RealCluster cluster =
        gateway.connect(100, RemoteOptions.DEFAULT_SHARD_BUCKETS, Duration.ofMinutes(1))) {
      return MeasurementJson.of(
          (inPlace ? cluster : lab)
              .measure("readings", question, WhatIf.AS_IT_IS, Verdict.DEFAULT_TOLERANCE));
    }
  }
}
