package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The commands that work by trials: {@code measure --trials}, {@code advise} and {@code explain}.
 */
class AdviseCommandTest {
  private static final String SEARCH = " sales.csv --query best.json --shards 3 ";

  @TempDir Path directory;

  @BeforeEach
  void writeFiles() throws IOException {
    Files.writeString(
        directory.resolve("sales.csv"),
        IntStream.range(0, 300)
            .mapToObj(row -> "p" + (int) Math.sqrt(row) + ",2024-03-0" + (1 + row % 4) + "\n")
            .collect(Collectors.joining("", "product,day\n", "")));
    Files.writeString(
        directory.resolve("best.json"),
        "{\"aggs\": {\"best\": {\"terms\": {\"field\": \"product\", \"size\": 2, \"shard_size\": 2}}}}");
  }

  @Test
  void theAdvisedRequest_canBePastedAndMeasured() throws IOException {
    JsonNode advice = run("advise" + SEARCH + "--confidence 0.9 --trials 60 --format json").json();
    Files.writeString(directory.resolve("best.json"), advice.path("request").toString());
    JsonNode measured = run("measure" + SEARCH + "--trials 100 --seed 7 --format json").json();
    assertThat(advice.at("/advice/best/shard_size").asInt()).isGreaterThan(2);
    assertThat(advice.at("/advice/best/remedies/as_written/met/rate").asDouble()).isLessThan(0.5);
    assertThat(measured.at("/trials/right/rate").asDouble()).isGreaterThan(0.85);
  }

  @Test
  void aLayoutsField_isLoadedThoughTheSearchDoesNotReadIt() {
    JsonNode term =
        run("explain" + SEARCH + "--key p16 --layout daily:day --format json")
            .json()
            .at("/terms/0");
    assertThat(term.path("true").asInt()).isEqualTo(33);
    assertThat(term.path("shards")).hasSize(12);
    assertThat(term.at("/shards/1/index").asText()).isEqualTo("data-2024.03.02");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "measure | --trials 0 | [trials] must be from 1",
        "measure | --segments 0 | [segments] must be from 1",
        "measure | --layout weekly:day | unknown layout [weekly:day]",
        "advise | --confidence 99 | [confidence] is a share",
        "advise | --tolerance NaN | [tolerance] is a relative error"
      })
  void aBadOption_isRefusedByName(String command, String option, String message) {
    run(command + SEARCH + option).assertRefused(message);
  }

  private Invocation run(String commandLine) {
    return Invocation.of(directory, "", commandLine);
  }
}
