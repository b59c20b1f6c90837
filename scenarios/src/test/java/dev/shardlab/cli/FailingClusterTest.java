package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whichever request a cluster fails, the result is clear and never false. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FailingClusterTest {
  private static final String SEARCH =
      """
      {"aggs": {"top": {"terms": {"field": "shop", "size": 3, "shard_size": 3}, "aggs": {"users": {"cardinality": {"field": "user"}}}},
                "p": {"percentiles": {"field": "user", "percents": [90], "hdr": {"number_of_significant_value_digits": 1}}}}}
      """;

  /** Would be called right, if a failure were taken for agreement. */
  private static final String WRONG_BY_ONE_LIST =
      "{\"aggs\": {\"top\": {\"terms\": {\"field\": \"shop\", \"size\": 3, \"shard_size\": 3}}}}";

  private final Cluster cluster = Cluster.start(ClusterOptions.defaults().withEngine(Engine.ES8));
  private final Gateway gateway = new Gateway(cluster);

  enum Failure {
    BUSY_ONCE,
    BUSY,
    FORBIDDEN,
    SHARD_LOST,
    TIMED_OUT,
    HANGS,
    GARBAGE
  }

  @BeforeAll
  void fill() {
    for (String index : List.of("orders-1", "orders-2")) {
      gateway.send(
          "PUT",
          "/" + index,
          "{'settings': {'number_of_shards': 3}, 'mappings': {'properties': {'shop': {'type': 'keyword'}}}}");
      gateway.send(
          "POST",
          "/" + index + "/_bulk?refresh",
          IntStream.range(0, 1_500)
              .mapToObj(
                  n ->
                      "{'index': {}}\n{'shop': 's%d', 'user': %d}\n"
                          .formatted(n * n % 97, n * 7 % 900))
              .collect(Collectors.joining()));
    }
  }

  @AfterAll
  void stop() {
    gateway.close();
    cluster.close();
  }

  @ParameterizedTest
  @EnumSource(Failure.class)
  void eachRequestInTurn(Failure failure) {
    for (String search :
        failure == Failure.HANGS
            ? List.of(WRONG_BY_ONE_LIST)
            : List.of(SEARCH, WRONG_BY_ONE_LIST)) {
      gateway.behave((request, own) -> own.get());
      JsonNode sound = measure(search, "").json();
      assertThat(sound.path("verdict").asText()).isEqualTo("wrong");
      for (Gateway.Heard victim : List.copyOf(gateway.heard())) {
        AtomicInteger hits = new AtomicInteger();
        gateway.behave(
            (request, own) ->
                withoutIds(request).equals(withoutIds(victim))
                    ? fail(failure, hits.getAndIncrement(), own)
                    : own.get());

        Invocation run = measure(search, failure == Failure.HANGS ? " --timeout 400ms" : "");

        String about =
            failure + " at " + victim.line() + " " + victim.body() + "\n" + run.out() + run.err();
        if (failure == Failure.BUSY_ONCE) {
          assertThat(run.json().path("aggregations"))
              .as(about)
              .isEqualTo(sound.path("aggregations"));
        } else if (run.status() != 0) {
          run.assertRefused("http://127.0.0.1:");
        } else {
          assertThat(run.json().path("verdict").asText()).as(about).isIn("wrong", "unchecked");
          assertNoFalseTruth(about, sound, run.json());
        }
      }
    }
  }

  @Test
  void aSpentBudget_leavesTheRestUnchecked_andSaysSo() {
    gateway.behave((request, own) -> own.get());

    JsonNode result = measure(SEARCH, " --max-searches 1").json();

    assertThat(result.path("verdict").asText()).isEqualTo("unchecked");
    assertThat(result.path("reason").asText()).contains("--max-searches");
    assertThat(gateway.heard().stream().filter(Gateway.Heard::isSearch)).hasSize(1);
  }

  @Test
  void withAWriterRunning_theTruthIsOfThePointInTime() {
    fillLive("written");
    gateway.behave((request, own) -> own.get());
    JsonNode atRest = measure("written", SEARCH, "").json();
    gateway.behave(
        (request, own) -> {
          if (request.isSearch()) {
            gateway.send("POST", "/written/_doc?refresh", "{'shop': 's1', 'user': 9000}");
          }
          return own.get();
        });
    JsonNode result = measure("written", SEARCH, "").json();
    assertThat(gateway.send("GET", "/written/_count", "").path("count").asInt()).isGreaterThan(302);
    assertThat(result.path("verdict").asText()).isEqualTo("wrong");
    assertThat(result.path("aggregations")).isEqualTo(atRest.path("aggregations"));
    assertThat(gateway.heard()).last().extracting(Gateway.Heard::line).isEqualTo("DELETE /_pit");
  }

  @Test
  void withoutAPointInTime_aWriterIsNoticed() {
    fillLive("live");
    gateway.behave(
        (request, own) -> {
          gateway.send("POST", "/live/_doc?refresh", "{'shop': 's1'}");
          return request.line().contains("_pit")
              ? Gateway.Reply.error(403, "security_exception")
              : own.get();
        });
    JsonNode result = measure("live", WRONG_BY_ONE_LIST, "").json();
    assertThat(result.path("verdict").asText()).isEqualTo("unchecked");
    assertThat(result.path("reason").asText()).contains("documents changed between two searches");
  }

  private void fillLive(String index) {
    gateway.send(
        "PUT",
        "/" + index,
        "{'settings': {'number_of_shards': 3}, 'mappings': {'properties': {'shop': {'type': 'keyword'}}}}");
    gateway.send(
        "POST",
        "/" + index + "/_bulk?refresh",
        IntStream.range(0, 300)
            .mapToObj(n -> "{'index': {}}\n{'shop': 's%d', 'user': %d}\n".formatted(n * n % 97, n))
            .collect(Collectors.joining()));
  }

  private static Gateway.Reply fail(Failure failure, int earlier, Supplier<Gateway.Reply> own)
      throws InterruptedException {
    return switch (failure) {
      case BUSY_ONCE ->
          earlier > 0 ? own.get() : Gateway.Reply.error(429, "es_rejected_execution_exception");
      case BUSY -> Gateway.Reply.error(503, "unavailable");
      case FORBIDDEN -> Gateway.Reply.error(403, "security_exception");
      case SHARD_LOST ->
          own.get().map(body -> halved(body).replace("\"successful\":6", "\"successful\":5"));
      case TIMED_OUT ->
          own.get().map(body -> halved(body).replace("\"timed_out\":false", "\"timed_out\":true"));
      case GARBAGE -> new Gateway.Reply(200, "<html>Sign in</html>");
      case HANGS -> {
        Thread.sleep(Long.MAX_VALUE);
        yield own.get();
      }
    };
  }

  /** As a partial answer would have them. */
  private static String halved(String body) {
    return Pattern.compile("(\"(?:doc_count|value)\":)(\\d+)")
        .matcher(body)
        .replaceAll(count -> count.group(1) + Long.parseLong(count.group(2)) / 2);
  }

  private static void assertNoFalseTruth(String about, JsonNode sound, JsonNode found) {
    if (found.hasNonNull("true")) {
      assertThat(found.path("true")).as(about).isEqualTo(sound.path("true"));
    }
    found.forEachEntry(
        (name, inner) ->
            assertNoFalseTruth(
                about, sound.path(name), name.equals("worst") ? Json.object() : inner));
    IntStream.range(0, found.isArray() ? found.size() : 0)
        .forEach(i -> assertNoFalseTruth(about, sound.path(i), found.path(i)));
  }

  private static String withoutIds(Gateway.Heard request) {
    return request.line().replaceFirst("keep_alive=.*", "")
        + request.body().replaceAll("\"(id|timeout|keep_alive)\":\"[^\"]*\"", "");
  }

  private Invocation measure(String search, String options) {
    return measure("orders-*", search, options);
  }

  private Invocation measure(String target, String search, String options) {
    return Invocation.of(
        Path.of("target"),
        search,
        "measure --format json --query - http://" + gateway.address() + target + options);
  }
}
