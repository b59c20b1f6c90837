package dev.shardlab.cli;

import static dev.shardlab.cli.Gateway.question;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.advice.AccuracyTarget;
import dev.shardlab.advice.AdviceJson;
import dev.shardlab.advice.Explainer;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.Progress;
import dev.shardlab.json.Json;
import dev.shardlab.lab.Lab;
import dev.shardlab.trial.Rate;
import dev.shardlab.trial.WhatIf;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Advice, odds and explanations for our own cluster over HTTP, beside those from its documents. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class InPlaceAdviceTest {
  private static final String TOP =
      "{'aggs': {'a': {'terms': {'field': 'page', 'size': 8, 'shard_size': 12}}}}";

  private final Lab lab =
      new Lab(ClusterOptions.defaults().withEngine(Engine.ES8), Progress.SILENT);
  private final Gateway gateway = new Gateway(lab.cluster());

  @BeforeAll
  void fill() {
    AwkwardLogs logs = new AwkwardLogs(new Random(1));
    for (int shards : List.of(2, 5)) {
      gateway.send(
          "PUT",
          "/logs-" + shards,
          "{'settings': {'number_of_shards': %d}, 'mappings': %s}"
              .formatted(shards, AwkwardLogs.MAPPING));
      gateway.send(
          "POST",
          "/logs-" + shards + "/_bulk?refresh",
          IntStream.range(0, 4_000)
              .mapToObj(n -> "{'index': {'_id': '" + n + "'}}\n" + logs.document() + "\n")
              .collect(Collectors.joining()));
    }
  }

  @AfterAll
  void stop() {
    gateway.close();
    lab.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        TOP,
        "{'aggs': {'a': {'terms': {'field': 'size', 'size': 3, 'order': {'m': 'desc'}}, 'aggs': {'m': {'avg': {'field': 'ratio'}}}}}}",
        "{'query': {'range': {'at': {'lt': 'now'}}}, 'aggs': {'a': {'date_histogram': {'field': 'at', 'fixed_interval': '5d'}, 'aggs': {'b': {'terms': {'field': 'client', 'size': 3, 'shard_size': 3}}}}}}",
        "{'aggs': {'a': {'terms': {'field': 'tags', 'size': 9, 'shard_size': 9}, 'aggs': {'u': {'cardinality': {'field': 'user', 'precision_threshold': 5}}}}}}",
        "{'aggs': {'a': {'multi_terms': {'terms': [{'field': 'page'}, {'field': 'ok'}], 'size': 9, 'shard_size': 9}}}}"
      })
  void theAdvisedRequest_isOnTarget_andNothingWasCopied(String search) {
    JsonNode advice = run("advise", search, "").json();

    assertThat(run("measure", search, "").json().path("verdict").asText()).isEqualTo("wrong");
    assertThat(
            run("measure", advice.path("request").toString(), "").json().path("verdict").asText())
        .isIn("right", "close");
    assertThat(advice.path("request").path("query"))
        .isEqualTo(Json.parse(search.replace('\'', '"')).path("query"));
    assertThat(advice.at("/cost/documents").asInt(-1)).isZero();
  }

  @Test
  void theAdviceFromCounts_isNearThatFromDocuments() {
    long fromDocuments =
        lab.advise(
                "logs-*",
                question(TOP),
                WhatIf.AS_IT_IS.withTrials(100),
                new AccuracyTarget(0.95, 0.01))
            .items()
            .get(0)
            .advised();

    assertThat(run("advise", TOP, " --confidence 0.95").json().at("/advice/a/shard_size").asLong())
        .isBetween(fromDocuments * 2 / 3, fromDocuments * 3 / 2);
  }

  @Test
  void theExactRemedies_giveEveryTermsTrueCount() {
    JsonNode remedies = run("advise", TOP, "").json().at("/advice/a/remedies");

    for (String remedy : List.of("composite", "full_size")) {
      JsonNode buckets =
          gateway
              .send("POST", "/logs-*/_search", remedies.at("/" + remedy + "/request").toString())
              .at("/aggregations/a/buckets");
      assertThat(buckets.valueStream().mapToLong(bucket -> bucket.path("doc_count").asLong()).sum())
          .isEqualTo(
              gateway
                  .send("POST", "/logs-*/_count", "{'query': {'exists': {'field': 'page'}}}")
                  .path("count")
                  .asLong());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " --shards 12"})
  void theOdds_areThoseOfTheDocuments(String options) {
    WhatIf whatIf = new WhatIf(null, options.isEmpty() ? null : 12, null, null, null, null, 300);
    Rate expected =
        requireNonNull(lab.measure("logs-*", question(TOP), whatIf, 0.01).trials())
            .whole()
            .rightKeys();

    JsonNode result = run("measure", TOP, " --trials 1000" + options).json();

    assertThat(result.at("/trials/right_keys/low").asDouble()).isLessThan(expected.high());
    assertThat(result.at("/trials/right_keys/high").asDouble()).isGreaterThan(expected.low());
    assertThat(result.path("shards").asInt()).isEqualTo(options.isEmpty() ? 7 : 24);
    assertThat(result.at("/cost/documents").asInt(-1)).isZero();
  }

  @Test
  void oddsThatCountsCannotGive_areRefusedByName() {
    assertThat(
            run("measure", "{'aggs': {'p': {'percentiles': {'field': 'size'}}}}", " --trials 9")
                .err())
        .contains("Trials of p take the documents (--copy)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        TOP + "|",
        "{'aggs': {'a': {'terms': {'field': 'size', 'size': 3, 'order': {'m': 'desc'}}, 'aggs': {'m': {'sum': {'field': 'hops'}}}}}}|",
        "{'aggs': {'o': {'terms': {'field': 'ok'}, 'aggs': {'a': {'terms': {'field': 'month', 'size': 4, 'shard_size': 4}}}}}}|false"
      })
  void anExplanation_isThatOfTheDocuments(String search, @Nullable String within) {
    Explainer.Subject subject =
        new Explainer.Subject("a", Stream.ofNullable(within).toList(), List.of());
    List<ObjectNode> expected =
        lab.explain("logs-*", question(search), WhatIf.AS_IT_IS, subject).stream()
            .map(AdviceJson::of)
            .toList();

    JsonNode terms =
        run("explain", search, " --aggregation a" + (within == null ? "" : " --in " + within))
            .json()
            .path("terms");

    // A proof ranks only the head of a list.
    IntStream.range(0, expected.size())
        .filter(i -> terms.path(i).path("true_rank").isNull())
        .forEach(i -> expected.get(i).putNull("true_rank"));
    assertThat(terms.valueStream().map(JsonNode::toString))
        .containsExactlyElementsOf(expected.stream().map(JsonNode::toString).toList());
  }

  private Invocation run(String command, String search, String options) {
    return Invocation.of(
        Path.of("target"),
        search.replace('\'', '"'),
        command + " --format json --query - http://" + gateway.address() + "logs-*" + options);
  }
}
