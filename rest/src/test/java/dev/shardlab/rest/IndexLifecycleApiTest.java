package dev.shardlab.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.cluster.ClusterOptions;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dates in index names, rolling over, closing and opening. */
class IndexLifecycleApiTest extends RestFixture {
  @BeforeEach
  void stopTheClock() {
    restart(
        ClusterOptions.defaults()
            .withClock(Clock.fixed(Instant.parse("2024-03-31T20:00:00Z"), ZoneOffset.UTC)));
  }

  @ParameterizedTest
  @CsvSource({
    "<a-{now/d}>, a-2024.03.31",
    "<a-{now/M-1M{yyyy.MM}}>, a-2024.02",
    "<a-{now/d{yyyy.MM.dd|+12:00}}>, a-2024.04.01",
    "<a\\{b\\}-{now{yyyy}}-{now{MM}}>, a{b}-2024-03"
  })
  void dateMath_namesAnIndex_inPathsAndBodies(String expression, String name) {
    String quoted = "'" + expression.replace("\\", "\\\\") + "'";
    assertThat(ok("PUT /" + encode(expression)).path("index").asText()).isEqualTo(name);
    ok("POST /_bulk?refresh {'index': {'_index': " + quoted + ", '_id': '1'}}\n{}\n");
    ok("POST /_aliases {'actions': [{'add': {'index': " + quoted + ", 'alias': 'today'}}]}");
    ok(
        "POST /_reindex?refresh {'source': {'index': "
            + quoted
            + "}, 'dest': {'index': '<b-{now}>'}}");

    assertThat(count("today")).isOne();
    assertThat(count(encode(expression) + ",b-2024.03.31")).isEqualTo(2);
    assertThat(count("*,-" + encode(expression))).isOne();
    assertThat(ok("GET /" + encode(expression) + "/_doc/1").path("_index").asText())
        .isEqualTo(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"<a-{now>", "<a-}>", "<a-{now{}}>", "<a-{then}>"})
  void malformedDateMath_isRefused(String expression) {
    assertRefused("GET /" + encode(expression) + "/_count", 400, "parse");
  }

  @Test
  void rollover_movesTheAlias_onceAConditionIsMet() {
    ok("PUT /log-1 {'aliases': {'log': {}}}");
    String rollover =
        "POST /log/_rollover {'conditions': {'max_docs': 1, 'max_age': '90m', 'max_size': '1536mb'}}";
    assertAnswer(
        rollover,
        """
        {'acknowledged': false, 'shards_acknowledged': false, 'old_index': 'log-1', 'new_index': 'log-000002',
         'rolled_over': false, 'dry_run': false,
         'conditions': {'[max_docs: 1]': false, '[max_age: 1.5h]': false, '[max_size: 1.5gb]': false}}""");
    ok("PUT /log/_doc/1?refresh {}");
    assertThat(ok("POST /log/_rollover?dry_run").path("rolled_over").asBoolean()).isFalse();
    assertThat(
            ok("POST /log/_rollover {'conditions': {'max_docs': 1, 'min_docs': 2}}")
                .path("rolled_over")
                .asBoolean())
        .isFalse();

    assertThat(ok(rollover).path("rolled_over").asBoolean()).isTrue();
    assertAnswer("GET /_alias/log", "{'log-000002': {'aliases': {'log': {}}}}");
  }

  @Test
  void rollover_ofAWriteIndex_keepsTheOldOneReadable_andTheDateMath() {
    ok("PUT /" + encode("<log-{now/d}-9>") + " {'aliases': {'log': {'is_write_index': true}}}");
    ok("POST /log/_rollover {'settings': {'number_of_shards': 2}}");

    assertAnswer(
        "GET /_alias/log",
        """
        {'log-2024.03.31-9': {'aliases': {'log': {'is_write_index': false}}},
         'log-2024.03.31-000010': {'aliases': {'log': {'is_write_index': true}}}}""");
    assertThat(cluster.state().writeIndex("log").providedName()).isEqualTo("<log-{now/d}-000010>");
    assertThat(cluster.state().writeIndex("log").shardCount()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "absent/_rollover, does not exist",
    "plain/_rollover, concrete index",
    "log/_rollover, does not match pattern",
    "log/_rollover/plain?dry_run, already exists",
    "log/_rollover/templated, index template"
  })
  void impossibleRollover_namesItsCause(String path, String reason) {
    ok("PUT /plain {'aliases': {'log': {}}}");
    ok("PUT /_template/t {'index_patterns': ['templated'], 'aliases': {'log': {}}}");
    assertThat(send("POST /" + path).json().at("/error/reason").asText()).contains(reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET /a/_count",
        "GET /both/_count",
        "GET /*/_count?expand_wildcards=all",
        "GET /a/_doc/1",
        "PUT /a/_doc/2 {}",
        "POST /a/_refresh",
        "GET /a/_stats",
        "POST /a/_analyze {'text': 'x'}"
      })
  void closedIndex_refusesToUseItsShards(String request) {
    closeOneOfTwo();
    assertRefused(request, 400, "index_closed");
  }

  @Test
  void closedIndex_isLeftOutOfWildcards_andComesBackWithAllItsWrites() {
    closeOneOfTwo();
    assertThat(count("*")).isEqualTo(2);
    assertThat(count("bo*")).isEqualTo(2);
    assertThat(ok("GET /a,b/_count?ignore_unavailable=true").path("count").asInt()).isEqualTo(2);
    assertThat(send("GET /_cat/indices?h=index,status,dc").text())
        .isEqualTo("a close\nb open  2\n");
    assertThat(ok("GET /_cluster/state/metadata/a").at("/metadata/indices/a/state").asText())
        .isEqualTo("close");

    ok("POST /*/_open");
    assertThat(count("a")).isEqualTo(2);
    ok("POST /a/_close");
    ok("DELETE /*");
    assertThat(cluster.state().indices()).isEmpty();
  }

  @Test
  void closedIndex_takesAnalysis_thatIndexedNoDocument() {
    ok(
        """
        PUT /a {'settings': {'analysis': {
          'analyzer': {'in': {'tokenizer': 'standard', 'filter': ['few']}, 'out': {'tokenizer': 'standard', 'filter': ['same']}},
          'filter': {'few': {'type': 'stop', 'stopwords': ['x']}, 'same': {'type': 'synonym', 'synonyms': ['p, q']}}}},
          'mappings': {'properties': {'t': {'type': 'text', 'analyzer': 'in', 'search_analyzer': 'out'}}}}""");
    ok("PUT /a/_doc/1?refresh {'t': 'car'}");
    String search = "GET /a/_search?size=0&q=t:auto";
    assertThat(ok(search).at("/hits/total/value").asInt()).isZero();
    String synonyms = "PUT /a/_settings {'analysis.filter.same.synonyms': ['car, auto']}";
    assertRefused(synonyms, 400, "illegal_argument");

    ok("POST /a/_close");
    ok(synonyms);
    assertThat(send("PUT /a/_settings {'analysis.filter.few.stopwords': ['car']}").text())
        .contains("is not supported");
    assertRefused("PUT /a/_settings {'number_of_shards': 2}", 400, "illegal_argument");
    ok("POST /a/_open");

    assertThat(ok(search).at("/hits/total/value").asInt()).isOne();
  }

  private void closeOneOfTwo() {
    load("a", 2, 1);
    load("b", 1, 2);
    ok("PUT /a,b/_alias/both");
    ok("PUT /a/_doc/unrefreshed {}");
    assertAnswer(
        "POST /a/_close",
        "{'acknowledged': true, 'shards_acknowledged': true, 'indices': {'a': {'closed': true}}}");
  }

  private static String encode(String expression) {
    return URLEncoder.encode(expression, UTF_8);
  }
}
