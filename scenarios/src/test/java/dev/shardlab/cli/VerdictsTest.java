package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small inputs on which a careless tool would say "right", each with what is right. */
class VerdictsTest {
  private static final Path FILES = Path.of("src/test/resources/dev/shardlab/cli/verdicts");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          logs.ndjson --mapping map.json | filter-named-path     | t/buckets/0/reported       | 1
          logs.ndjson --mapping map.json | source-named-script   | t/buckets/1/reported       | 1
          logs.ndjson --mapping map.json | empty-fields          | e/reported                 | 2
          logs.ndjson --mapping map.json --engine os2 | nested-background | t/buckets/0/score/reported | 3.5
          logs.ndjson                    | meta                  | t/buckets/0/reported       | 2
          logs.ndjson                    | collapse              | t/buckets/0/reported       | 2
          logs.ndjson                    | query-string          | t/buckets/0/reported       | 2
          logs.ndjson                    | must-not-query-string | t/buckets/0/key            | Oslo
          logs.ndjson                    | match-and-term        | ny/reported                | 2
          logs.ndjson                    | cidr                  | lan/reported               | 2
          versions.csv                   | versions              | t/buckets/0/key            | 1.10
          versions.csv                   | versions              | t/buckets/1/reported       | 1
          two-indices.ndjson             | cities                | t/buckets/1/key            | Rome
          """)
  void measure_loadsAndTypesWhatTheRequestReads(
      String data, String query, String pointer, String expected) {
    assertThat(measure(data, query).at("/aggregations/" + pointer).asText()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'simple_query_string': {'query': 'error'}}
          {'query_string': {'query': 'error', 'default_field': 'msg'}}
          {'multi_match': {'query': 'error', 'fields': ['m*', 'city']}}
          {'range': {'ip': {'gte': '10.0.1.3', 'lte': '10.0.1.100'}}}
          {'query_string': {'query': 'ip:[10.0.1.3 TO 10.0.1.100]'}}
          {'terms': {'ip': ['10.0.1.0/24']}}
          {'match': {'city': 'york'}}
          """)
  void queries_findBothDocumentsOfNewYork(String query) {
    String search = "{'query': " + query + ", 'aggs': {'t': {'terms': {'field': 'city'}}}}";
    JsonNode buckets = ask("logs.ndjson", search).json().at("/aggregations/t/buckets");
    assertThat(buckets.findValuesAsText("key")).containsExactly("New York");
    assertThat(buckets.at("/0/reported").asInt()).isEqualTo(2);
  }

  @Test
  void scriptedMetric_isNeverCalledRight() {
    String search =
        "{'aggs': {'m': {'scripted_metric': {'init_script': 'state.n = 0', 'map_script': 'state.n += doc.city.size()', 'combine_script': 'state.n', 'reduce_script': 'states[0]'}}}}";
    JsonNode measured = ask("logs.ndjson", search).json();
    assertThat(measured.path("verdict").asText()).isEqualTo("unchecked");
    assertThat(measured.at("/aggregations/m/reported").asInt()).isPositive();
    assertThat(measured.at("/aggregations/m/unchecked/reason").asText()).contains("shard by shard");
  }

  @Test
  void numbersWithStrayText_areNeverComparedAsText() {
    run("measure stray.csv --query at-least-ten.json")
        .assertRefused("stray.csv:5: v has to be a number, but here it is \"unknown\"");
    run("measure percent.csv --query at-least-ten.json")
        .assertRefused("percent.csv:2: v has to be a number");
    ask("stray.csv", "{'aggs': {'t': {'top_hits': {'sort': 'v'}}}}")
        .assertRefused("stray.csv:5: v has to be a number");
    assertThat(
            measure("stray.csv --type v=keyword", "at-least-ten")
                .at("/aggregations/big/reported")
                .asInt())
        .isEqualTo(5);
  }

  @Test
  void dumpOfSeveralIndices_isSeveralIndices() {
    JsonNode json =
        ask("two-indices.ndjson", "{'aggs': {'t': {'terms': {'field': '_index'}}}}").json();
    assertThat(json.at("/aggregations/t/buckets").findValuesAsText("key"))
        .containsExactly("a-1", "a-2");
    assertThat(json.path("shards").asInt()).isEqualTo(2);
  }

  @Test
  void kibanaExport_asksAboutCommasAndThenReadsRight() {
    run("measure discover-export.csv --query discover-export.json")
        .assertRefused(
            "discover-export.csv:2: aisle is \"Garden, Tools\", which in Kibana's export may be one value or 2");
    JsonNode json =
        measure("discover-export.csv --split aisle --time-zone +02:00", "discover-export");
    assertThat(counts(json, "aisles")).containsExactly("Garden 3", "Tools 2", "Paint 1");
    assertThat(counts(json, "towns")).containsExactly("Ferry End 1", "Lowick 1");
    assertThat(json.at("/aggregations/cost/reported").asDouble()).isEqualTo(1260.75);
    assertThat(json.at("/aggregations/days/buckets/0/key").asText()).startsWith("2025-09-01");
    assertThat(cause(json, "utc_days").path("documents").asInt()).isEqualTo(1);
    assertThat(cause(json, "several_buckets").path("documents").asInt()).isEqualTo(2);
    assertThat(counts(measure("discover-export.csv --no-split aisle", "discover-export"), "aisles"))
        .contains("Garden, Tools 1");
    JsonNode others =
        ask(
                "discover-export.csv",
                "{'aggs': {'phones': {'terms': {'field': 'phone'}}, 'ref': {'max': {'field': 'ref'}}, 'cells': {'geotile_grid': {'field': 'spot', 'precision': 6}}}}")
            .json();
    assertThat(counts(others, "phones")).containsExactly(" 3", "555 1");
    assertThat(others.at("/aggregations/ref/reported").asInt()).isEqualTo(20_734);
    assertThat(counts(others, "cells")).hasSize(2);
  }

  @Test
  void terminateAfter_doesNotCutTheTruth() {
    JsonNode json = measure("logs.ndjson", "terminate-after");
    assertThat(json.path("verdict").asText()).isEqualTo("wrong");
    assertThat(cause(json, "terminate_after").path("of").asInt()).isEqualTo(3);
  }

  @Test
  void misspeltNames_areNeverRight() {
    JsonNode json = measure("logs.ndjson --trials 5", "filter-typo");
    assertThat(json.path("verdict").asText()).isEqualTo("unchecked");
    assertThat(json.path("right").asBoolean()).isFalse();
    assertThat(json.has("trials")).isFalse();
    assertThat(cause(json, "unknown_field").path("text").asText())
        .isEqualTo("The data has no field [ctiy]: did you mean [city]?");
    run("measure logs.ndjson --query nested-typo.json")
        .assertRefused(
            "nested-typo.json:1: the data has no nested path [item]: did you mean [items]?");
  }

  @Test
  void check_passesOnlyWhatIsRightOrClose() {
    assertThat(run("measure logs.ndjson --query cities.json --check").status()).isZero();
    assertThat(run("measure p99.csv --query p99.json --check").status()).isZero();
    assertThat(run("measure logs.ndjson --query filter-typo.json --check").status()).isEqualTo(1);
    assertThat(run("measure logs.ndjson --query terminate-after.json --check").status())
        .isEqualTo(1);
    assertThat(run("measure logs.ndjson --query terminate-after.json").status()).isZero();
  }

  @Test
  void gates_failWhileBucketsAreMissingOrNothingMatches() {
    Invocation run = run("run ci-green.yaml");
    assertThat(run.out())
        .contains(
            "worst_error: expected at most 0.01, found 0, but 7 buckets are missing",
            "Verdict: unchecked. No document matches.",
            "2 of 2 expectations failed.");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void trials_claimNothingThatTheyDidNotCompare() {
    JsonNode hours = lastStep("alert").at("/trials/aggregations/hours");
    assertThat(hours.at("/aggregations/fire/right/rate").asDouble()).isLessThan(1);
    assertThat(hours.at("/aggregations/fire/right/of").asInt()).isEqualTo(50);
    assertThat(hours.at("/aggregations/fire/right_values/rate").isNull()).isTrue();
    assertThat(hours.at("/aggregations/p/right_keys/rate").isNull()).isTrue();
  }

  @Test
  void advice_keepsTheDailyIndices() {
    JsonNode remedies = steps("daily-advice").path(1).at("/advice/u/remedies");
    assertThat(remedies.at("/one_shard/met/rate").asDouble(1)).isZero();
    assertThat(remedies.at("/routing/met/rate").asDouble(1)).isZero();
    assertThat(remedies.at("/setting/met/rate").asDouble()).isGreaterThan(0.9);
  }

  @Test
  void advice_takesAPattern() {
    assertThat(lastStep("pattern-advice").at("/advice/u/finding").asText()).isEqualTo("enough");
  }

  @Test
  void replayedLog_setsTheClock() {
    assertThat(lastStep("replay-clock").at("/request_cache/hits").asInt(-1)).isZero();
  }

  @ParameterizedTest
  @CsvSource({"es7, close", "os2, close", "os3, close", "es8, right"})
  void percentile_thatOnlyDiffersByDefinition_isClose(String engine, String verdict) {
    JsonNode json = measure("p99.csv --engine " + engine, "p99");
    assertThat(json.path("verdict").asText()).isEqualTo(verdict);
    assertThat(json.at("/aggregations/p/values/99.0/true_rank").asDouble()).isBetween(99.0, 100.0);
    assertThat(json.path("causes").toString().contains("nothing was approximated"))
        .isEqualTo(verdict.equals("close"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fields-absent      | -1 | no_bucket                | 5 of 8 documents are in no bucket of agg: 2 lack origin and 4 lack verb.
          mappings-differ    | -2 | unmapped_in_some_indices | r29-a has no field state.keyword, and so no value of it in 2 of 5 matching documents.
          mappings-differ    | -1 | coerced                  | cut the decimals off 1 value of load: the field adds up to 11.1 for 11.8.
          mappings-differ    | -1 | mixed_types              | load is long in r29-a and float in r29-b
          shard-failed       | -1 | failed_shards            | 1 of 2 shards failed, in r29-b: Text fields
          weighted-documents | -1 | doc_count                | Buckets count 841 for 8 documents
          last-value-blank   | -1 | hit_without_value        | In 2 of 3 buckets, the document with the newest or highest @timestamp has no value of gauge
          """)
  void causes_areNamedWithCounts(String scenario, int fromTheEnd, String type, String text) {
    JsonNode steps = steps(scenario);
    assertThat(cause(steps.path(steps.size() + fromTheEnd), type).path("text").asText())
        .contains(text);
  }

  @Test
  void partialAnswer_isWrongByWhatItLacks() {
    assertThat(run("run shard-failed.yaml").out())
        .contains(
            "Verdict: wrong. The answer lacks 3 of 5 matching documents, on shards that failed.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"es7", "os2"})
  void valuesThatTheMappingDrops_areCounted(String engine, @TempDir Path directory)
      throws IOException {
    Files.writeString(
        directory.resolve("d.json"),
        "{'k': 'a', 'n': 1}\n{'k': 'too long', 'n': 'x'}\n{'k': 'b', 'n': 'y'}".replace('\'', '"'));
    Files.writeString(
        directory.resolve("m.yaml"),
        "properties: {k: {type: keyword, ignore_above: 3}, n: {type: long, ignore_malformed: true}}");
    Files.writeString(
        directory.resolve("q.yaml"),
        "aggs: {k: {terms: {field: k, size: 1, order: {_key: asc}}}, n: {sum: {field: n}}}");
    JsonNode json =
        Invocation.of(
                directory,
                "",
                "measure d.json --mapping m.yaml --query q.yaml --format json --engine " + engine)
            .json();
    assertThat(cause(json, "ignore_above").path("values").asInt()).isEqualTo(1);
    assertThat(cause(json, "ignore_malformed").path("values").asInt()).isEqualTo(2);
    assertThat(cause(json, "order_by_key").path("documents").asInt()).isEqualTo(1);
  }

  @Test
  void plainAnswer_hasNoCauses() {
    assertThat(measure("logs.ndjson", "cities").path("causes")).isEmpty();
  }

  @Test
  void parametersInTheUrl_areAppliedOrRefused() {
    String body = "\n{'aggs': {'t': {'terms': {'field': 'city'}}}}";
    assertThat(counts(ask("logs.ndjson", "GET logs/_search?q=msg:good&pretty" + body).json(), "t"))
        .containsExactly("Oslo 1");
    ask("logs.ndjson", "GET logs/_search?routing=a" + body)
        .assertRefused("standard input:1: a search with [routing] in its URL cannot be measured");
  }

  private static Invocation run(String commandLine) {
    return Invocation.of(FILES, "", commandLine);
  }

  private static Invocation ask(String data, String search) {
    return Invocation.of(
        FILES, search.replace('\'', '"'), "measure " + data + " --query - --format json");
  }

  private static JsonNode measure(String data, String query) {
    return run("measure " + data + " --query " + query + ".json --format json").json();
  }

  private static JsonNode steps(String scenario) {
    return run("run " + scenario + ".yaml --format json").json().at("/files/0/steps");
  }

  private static JsonNode lastStep(String scenario) {
    JsonNode steps = steps(scenario);
    return steps.path(steps.size() - 1);
  }

  private static JsonNode cause(JsonNode measurement, String type) {
    return measurement
        .path("causes")
        .valueStream()
        .filter(cause -> cause.path("type").asText().equals(type))
        .findFirst()
        .orElseThrow(
            () -> new AssertionError("no " + type + " among " + measurement.path("causes")));
  }

  private static List<String> counts(JsonNode measurement, String list) {
    return measurement
        .at("/aggregations/" + list + "/buckets")
        .valueStream()
        .map(bucket -> bucket.path("key").asText() + " " + bucket.path("reported"))
        .toList();
  }
}
