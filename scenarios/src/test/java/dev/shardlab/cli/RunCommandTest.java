package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunCommandTest {
  private static final String LOAD = "steps:~- load: {index: a, generate: flights, documents: 5}~";

  @TempDir Path directory;

  @Test
  void bundledFlights_areWrongByDefaultAndRightWithEnoughShardSize() {
    Invocation run =
        Invocation.of(directory, "", "run flights-20-shards.yaml --set trials=1 --format json");
    JsonNode steps = run.json().at("/files/0/steps");
    assertThat(run.status()).isZero();
    assertThat(steps.at("/2/missing").asInt()).isPositive();
    assertThat(steps.at("/3/runs/0/aggregations")).isEqualTo(steps.at("/2/aggregations"));
    assertThat(steps.at("/3/runs/5/right").asBoolean()).isTrue();
  }

  @Test
  void launchersWarmUp_runsToItsEnd() {
    Invocation run = Invocation.of(directory, "", "run src/main/launcher/warm-up.yaml");
    assertThat(run.err()).isEmpty();
    assertThat(run.out()).endsWith("The expectation holds.\n").doesNotContain("refused");
  }

  @ParameterizedTest
  @ValueSource(strings = {"flights", "orders", "weblogs"})
  void generatedData_suitsItsOwnMapping(String name) throws IOException {
    assertThat(
            run(
                    "steps:~- load: {index: a, generate: "
                        + name
                        + ", documents: 200}~- console: GET a/_count~- expect: {count: 200, http_status: 200}",
                    "")
                .status())
        .isZero();
  }

  @Test
  void sweep_crossesItsVariablesAndLeavesNoCopyBehind() throws IOException {
    JsonNode steps =
        run(
                """
        variables: {field: nothing}
        steps:
          - load: {index: a, generate: {k: {values: 50}}, documents: 500}
          - measure:
              index: a
              shards: $shards
              sweep: {shards: [1, 4], cut: [3, null]}
              search: {aggs: {top: {terms: {field: $field, size: 3, shard_size: $cut}}}}
          - console: GET _cat/indices?h=index
        """,
                "--set field=k --format json")
            .json()
            .at("/files/0/steps");
    assertThat(steps.at("/1/runs"))
        .extracting(run -> run.path("shards") + " " + run.at("/variables/cut"))
        .containsExactly("1 3", "1 null", "4 3", "4 null");
    assertThat(steps.at("/1/runs/0/right").asBoolean()).isTrue();
    assertThat(steps.at("/1/runs/2/right").asBoolean()).isFalse();
    assertThat(steps.at("/2/body").asText().strip()).isEqualTo("a");
  }

  @Test
  void failedExpectation_isPrintedAndGivesStatusOne() throws IOException {
    Invocation run =
        run(
            LOAD
                + "- expect:~    documents: {at_least: 6, not: 7}~    shardz: 1~    index: {contains: a}",
            "");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out())
        .contains(
            "FAILED s.yaml:4: documents: expected at least 6, found 5",
            "FAILED s.yaml:5: shardz: expected 1, found no [shardz], only",
            "2 of 4 expectations failed.");
  }

  @Test
  void script_carriesOnInTheClusterBeforeItAndPastARefusal() throws IOException {
    Files.writeString(directory.resolve("s.yaml"), LOAD.replace('~', '\n'));
    Invocation run =
        Invocation.of(
            directory,
            "DELETE nothing\ncurl elsewhere:9200/${name}/_count?q=Carrier:*",
            "run s.yaml - --set name=a");
    assertThat(run.status()).isZero();
    assertThat(run.out())
        .contains(
            "# DELETE /nothing  404",
            "\"count\": 5",
            "The engine refused 1 request, at standard input:1.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      stepz: []                                                       | 1: [scenario] unknown field [stepz] did you mean [steps]?
      cluster: {engine: es6}~steps: []                                | 1: [cluster] failed to parse field [engine]
      steps:~- laod: {}                                               | 2: unknown step [laod]: did you mean [load]?
      steps:~- load:~    index: a~    generat: flights                | 4: [load] unknown field [generat] did you mean [generate]?
      steps:~- load:~  index: a                                       | 3: [index] stands beside [load]
      steps:~- load:~    index: a~   file: b                          | 4: broken YAML
      steps:~- load:~    index: a~    file: none.csv                  | 4: there is no file none.csv
      steps:~- load:~    index: a~    index: b                        | 4: the key "index" is there twice
      steps:~- load:~    index: a~    generate:~      k: {skew: 2}    | 5: [k] unknown field [skew]
      variables: {shards: 2}~steps:~- reindex:~    shards: $shard     | 4: unknown variable [shard]: did you mean [shards]?
      steps:~- reindex:~    to: b~    from: a                         | 4: no such index [a]
      steps:~- measure:~    index: a~    sweep: {n: [1]}              | 4: [n] is swept, but this step never uses $n
      steps:~- console: >-~    oops                                   | 2: expected a request
      steps:~- expect: {right: true}                                  | 2: [expect] checks the step before it
      """)
  void typo_isRefusedWithItsLine(String scenario, String message) throws IOException {
    run(scenario, "").assertRefused("s.yaml:" + message);
  }

  @Test
  void typoInsideASearchOrAScript_isRefusedWithItsLine() throws IOException {
    run(
            LOAD
                + "- measure:~    index: a~    search:~      aggs:~        top:~          terms:~            field: Orign",
            "")
        .assertRefused("s.yaml:9: the data has no field [Orign]: did you mean [Origin]?");
    run(LOAD + "- console: |~    GET a/_search~    {\"size\" 0}", "")
        .assertRefused("s.yaml:5: Unexpected character");
    run(LOAD, "--set shards=2").assertRefused("--set shards: there is no such variable");
  }

  private Invocation run(String scenario, String options) throws IOException {
    Files.writeString(directory.resolve("s.yaml"), scenario.replace('~', '\n'));
    return Invocation.of(directory, "", "run s.yaml " + options);
  }
}
