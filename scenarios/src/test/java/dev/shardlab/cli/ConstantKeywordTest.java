package dev.shardlab.cli;

import static dev.shardlab.cli.Gateway.question;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.advice.AccuracyTarget;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.Progress;
import dev.shardlab.input.remote.RemoteOptions;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.MeasurementJson;
import dev.shardlab.lab.RealCluster;
import dev.shardlab.question.Question;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Verdict;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConstantKeywordTest {
  private static final Question DATASETS =
      question("{'aggs': {'a': {'terms': {'field': 'dataset'}}}}");

  @ParameterizedTest
  @CsvSource({"ES8, right, right, false", "OS2, wrong, unchecked, true"})
  void theNameOfTheIndex_isNeverCalledRight(
      Engine engine, String fromDocuments, String inPlace, boolean hasCause) {
    try (Lab lab = new Lab(ClusterOptions.defaults().withEngine(engine), Progress.SILENT);
        Gateway gateway = new Gateway(lab.cluster())) {
      gateway.send(
          "PUT",
          "/logs",
          "{'mappings': {'properties': {'dataset': {'type': 'constant_keyword', 'value': 'nginx'}}}}");
      gateway.send("PUT", "/logs/_doc/1?refresh", "{}");
      JsonNode local =
          MeasurementJson.of(
              lab.measure("logs", DATASETS, WhatIf.AS_IT_IS, Verdict.DEFAULT_TOLERANCE));
      assertThat(local.path("verdict").asText()).isEqualTo(fromDocuments);
      assertThat(local.path("aggregations").findValuesAsText("key")).contains("nginx");

      if (hasCause) {
        assertThatThrownBy(
                () -> lab.advise("logs", DATASETS, WhatIf.AS_IT_IS, AccuracyTarget.DEFAULT))
            .hasMessageContaining("Map the field as a keyword");
      }

      try (RealCluster cluster =
          gateway.connect(100, RemoteOptions.DEFAULT_SHARD_BUCKETS, Duration.ofMinutes(1))) {
        JsonNode remote =
            MeasurementJson.of(
                cluster.measure("logs", DATASETS, WhatIf.AS_IT_IS, Verdict.DEFAULT_TOLERANCE));
        assertThat(remote.path("verdict").asText()).isEqualTo(inPlace);
        assertThat(remote.path("causes").findValuesAsText("type").contains("constant_keyword"))
            .isEqualTo(hasCause);
        assertThat(remote.path("causes")).isEqualTo(local.path("causes"));
      }
    }
  }
}
