package dev.shardlab.rest;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The limits of docs/limits.md that requests can pass. */
@Tag("limits")
class LimitsTest extends RestFixture {
  private static final String SEARCH = "GET /books/_search ";

  @BeforeEach
  void loadBooks() {
    load("books", 1, 3);
    ok(
        "PUT /books/_mapping {'properties': {'parts': {'type': 'nested'}, 'span': {'type': 'long_range'}, 'text': {'type': 'text'}}}");
    ok(
        "PUT /books/_doc/many?refresh {'span': {'gte': 0, 'lte': 300000}, 'wide': ["
            + list(5000, "%d")
            + "]}");
  }

  static Stream<Arguments> pastALimit() {
    String wide = "{'field': 'wide'}";
    return Stream.of(
        past(
            "nesting depth", SEARCH + "{'aggs': " + nested(100, "'missing': {'field': 'n'}") + "}"),
        past(
            "mapping depth [90]",
            "PUT /books/_doc/1 " + "{'a':".repeat(201) + "1" + "}".repeat(201)),
        past("1024", query("'bool': {'should': [" + list(1025, "{'term': {'n': %d}}") + "]}")),
        past("65536", query("'terms': {'n': [" + list(65_537, "%d") + "]}")),
        past("1000", query("'regexp': {'kind': '" + "a".repeat(1001) + "'}")),
        past("unfold", query("'regexp': {'kind': 'a{1,2000000000}'}")),
        past(
            "unfold",
            aggregation("'terms': {'field': 'kind', 'include': '((a{1,99}){1,99}){1,99}'}")),
        past(
            "unfold",
            "POST /_analyze {'tokenizer': {'type': 'simple_pattern', 'pattern': 'a{1,99999}'}, 'text': 'a'}"),
        past(
            "too deeply",
            "POST /_analyze {'tokenizer': {'type': 'simple_pattern', 'pattern': '"
                + "(".repeat(100_000)
                + "'}, 'text': 'a'}"),
        past(
            "out of stack",
            "POST /_analyze {'tokenizer': {'type': 'pattern', 'pattern': '(a|b)*c'}, 'text': '"
                + "ab".repeat(100_000)
                + "'}"),
        past(
            "too many parts",
            "PUT /_cluster/settings {'transient': {'logger" + ".a".repeat(101) + "': 'info'}}"),
        past("determiniz", query("'regexp': {'kind': '[ab]*a[ab]{40}'}")),
        past("10000", query("'wildcard': {'kind': '" + "a".repeat(10_001) + "*'}")),
        past(
            "100",
            query("'query_string': {'query': '" + "(".repeat(101) + "a" + ")".repeat(101) + "'}")),
        past("65535", query("'script': {'script': 'true" + " ".repeat(65_535) + "'}")),
        past(
            "loop",
            query("'script': {'script': 'int i = 0; while (i >= 0) { i = 1 } return true'}")),
        past("1000", "PUT /books/_doc/1 {" + list(1001, "'f%d': 1") + "}"),
        past("20", "PUT /books/_doc/1 " + "{'a':".repeat(21) + "1" + "}".repeat(21)),
        past("1024", "PUT /other {'settings': {'number_of_shards': 1025}}"),
        past(
            "2000", "PUT /other {'settings': {'number_of_shards': 1000, 'number_of_replicas': 3}}"),
        past("10000", SEARCH + "{'size': 10001}"),
        past("65535", aggregation("'histogram': {'field': 'n', 'interval': 1e-9}")),
        past(
            "16777216",
            SEARCH + "{'aggs': " + nested(4, "'terms': {'field': 'wide', 'size': 5000}") + "}"),
        past("16777216", aggregation("'multi_terms': {'terms': [" + list(9, wide) + "]}")),
        past("100000", "POST /books/_msearch " + "{}\n{}\n".repeat(100_001)),
        past("100000", "POST /books/_mget {'ids': [" + list(100_001, "%d") + "]}"),
        past("10000", "POST /_aliases {'actions': [" + list(10_001, "{}") + "]}"),
        past("too large", "GET /books/_search?scroll=2d"),
        past("too large", "POST /books/_pit?keep_alive=2d"),
        past("255", "PUT /" + "a".repeat(256)),
        past("512", "PUT /books/_doc/" + "a".repeat(513) + " {}"),
        past(
            "[50]",
            "PUT /other {'mappings': {'properties': {"
                + list(51, "'f%d': {'type': 'nested'}")
                + "}}}"),
        past("10000", "PUT /books/_doc/1 {'parts': [" + list(10_001, "{}") + "]}"),
        past("32766", "PUT /books/_doc/1 {'kind': '" + "a".repeat(32_767) + "'}"),
        past("20000000", query("'term': {'kind': '" + "a".repeat(20_100_000) + "'}")),
        past("100 filters", analysis("'filter': [" + list(101, "'trim'") + "]", "a")),
        past("1024", analysis("'tokenizer': {'type': 'edge_ngram', 'max_gram': 1025}", "a")),
        past("10000", analysis("'analyzer': 'simple'", "a ".repeat(10_001))),
        past("20000000", backtracking("'tokenizer': {'type': 'pattern', 'pattern': REGEX}")),
        past(
            "20000000",
            backtracking("'char_filter': [{'type': 'pattern_replace', 'pattern': REGEX}]")),
        past("20000000", backtracking("'filter': [{'type': 'pattern_replace', 'pattern': REGEX}]")),
        past(
            "20000000",
            backtracking("'filter': [{'type': 'pattern_capture', 'patterns': [REGEX]}]")),
        past(
            "20000000",
            analysis(
                "'tokenizer': 'standard', 'filter': [" + list(60, "'shingle'") + ", 'limit']",
                "a b c d e f g h")),
        past(
            "[16] times",
            analysis(
                "'char_filter': ["
                    + list(20, "{'type': 'mapping', 'mappings': ['a => aaaaaaaaaa']}")
                    + "]",
                "a")),
        past(
            "[16] times",
            analysis(
                "'filter': ["
                    + list(
                        20,
                        "{'type': 'pattern_replace', 'pattern': 'a', 'replacement': 'aaaaaaaaaa'}")
                    + "]",
                "a")),
        past("10000", "POST /books/_update_by_query?scroll_size=10001"),
        past("[100]", aggregation("'top_hits': {'size': 101}")),
        past("[100]", SEARCH + "{'sort': [" + list(101, "'n'") + "]}"),
        past(
            "[100]",
            SEARCH + "{'docvalue_fields': [" + list(101, "{'field': 'n', 'format': '#%d'}") + "]}"),
        past("[32]", SEARCH + "{'script_fields': {" + list(33, "'f%d': {'script': '1'}") + "}}"),
        past("1024", "GET /books/_search?scroll=1m {'slice': {'id': 0, 'max': 1025}}"),
        past("200000", query("'query_string': {'query': '" + "a".repeat(200_001) + "'}")),
        past("65536 terms", query("'match_phrase': {'text': '" + "a ".repeat(65_537) + "'}")),
        past("1000", query("'fuzzy': {'kind': '" + "a".repeat(1001) + "'}")),
        past("1000", query("'range': {'at': {'gte': '1', 'format': '" + "-".repeat(1001) + "'}}")),
        past("5000", SEARCH + "{'aggs': {" + list(5001, "'a%d': {'max': {'field': 'n'}}") + "}}"),
        past("262144", aggregation("'histogram': {'field': 'span', 'interval': 1}")),
        past("100", aggregation("'multi_terms': {'terms': [" + list(101, "{'field': 'n'}") + "]}")),
        past(
            "1000",
            aggregation(
                "'composite': {'sources': ["
                    + list(1001, "{'s%d': {'terms': {'field': 'n'}}}")
                    + "]}")),
        past(
            "[100]",
            aggregation(
                "'adjacency_matrix': {'filters': {"
                    + list(101, "'f%d': {'match_all': {}}")
                    + "}}")),
        past("100", aggregation("'matrix_stats': {'fields': [" + list(101, "'f%d'") + "]}")),
        past(
            "10000",
            aggregation(
                "'percentiles': {'field': 'n', 'percents': [" + list(10_001, "0.%d") + "]}")),
        past(
            "5",
            aggregation(
                "'percentiles': {'field': 'n', 'hdr': {'number_of_significant_value_digits': 6}}")),
        past(
            "200",
            query("'script': {'script': '" + "(".repeat(201) + "true" + ")".repeat(201) + "'}")));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource
  void pastALimit(String named, String request) {
    RestResponse response = send(request);

    assertThat(response.json().findValuesAsText("reason"))
        .anySatisfy(reason -> assertThat(reason).containsIgnoringCase(named));
    assertThat(response.status()).isIn(400, 503);
    assertThat(count("books")).isEqualTo(4);
  }

  @Test
  void scrollPastTheLimit_isRefusedUntilOneIsClosed() {
    String open = "GET /books/_search?scroll=1m&size=1";
    IntStream.range(0, 500).forEach(scroll -> ok(open));
    assertThat(send(open).status()).isEqualTo(429);

    ok("DELETE /_search/scroll/_all");
    ok(open);
  }

  @Test
  void pointInTimePastTheLimit_isRefusedUntilOneIsClosed() {
    switchTo(Engine.OS2);
    load("wide", 100, 1);
    String open = "POST /wide/_search/point_in_time?keep_alive=1m";
    IntStream.range(0, 3).forEach(pointInTime -> ok(open));
    assertRefused(open, 429, "rejected_execution");

    ok("DELETE /_search/point_in_time/_all");
    ok(open);
  }

  @Test
  void nodesPastTheLimit_areRefusedAtStart() {
    assertThatThrownBy(() -> ClusterOptions.defaults().withNodes(257)).hasMessageContaining("256");
  }

  @Test
  void bodyWhoseTreeWouldFillTheHeap_isRefused() {
    assertRefused(
        query("'terms': {'n': [" + "{},".repeat(10 << 20) + "1]}"), 429, "circuit_breaking");
    assertThat(count("books")).isEqualTo(4);
  }

  @Test
  void bucketsPastTheDefault_areAnswered_onceTheSettingAllowsThem() {
    for (int first = 0; first < 300_000; first += 100_000) {
      ok(
          "POST /numbers/_doc?refresh {'n': "
              + Arrays.toString(IntStream.range(first, first + 100_000).toArray())
              + "}");
    }
    ok("PUT /_cluster/settings {'transient': {'search.max_buckets': 300000}}");

    RestResponse response =
        send(
            "GET /numbers/_search {'size': 0, 'aggs': {'a': {'terms': {'field': 'n', 'size': 300000}}}}");

    assertThat(response.status()).isEqualTo(200);
    assertThat(response.text().endsWith("{\"key\":299999,\"doc_count\":1}]}}}")).isTrue();
  }

  @Test
  void deepestTreeThatJsonAllows_isAnswered() {
    JsonNode answer = ok(SEARCH + "{'aggs': " + nested(99, "'missing': {'field': 'n'}") + "}");

    assertThat(answer.at("/aggregations" + "/a".repeat(99) + "/doc_count").asInt()).isEqualTo(1);
  }

  @Test
  void tuplesThatLackAPart_areNeverSpelledOut() {
    String parts = list(9, "{'field': 'wide'}") + ", {'field': 'n'}";

    assertThat(
            ok(aggregation("'multi_terms': {'terms': [" + parts + "]}"))
                .at("/aggregations/a/buckets")
                .toString())
        .isEqualTo("[]");
  }

  @Test
  void timeout_stopsAScriptWithinOneBlock() {
    String slow =
        "'script': 'double t = 0; for (int i = 0; i < 900000; i++) { t += Math.sin(i) } t'";
    String search = "{'timeout': '1ms', 'aggs': {'a': {'sum': {'field': 'wide', " + slow + "}}}}";

    assertThat(ok(SEARCH + search).path("timed_out").asBoolean()).isTrue();
  }

  private static Arguments past(String named, String request) {
    return Arguments.of(named, request);
  }

  private static String query(String query) {
    return SEARCH + "{'query': {" + query + "}}";
  }

  private static String analysis(String parts, String text) {
    return "POST /_analyze {" + parts + ", 'text': '" + text + "'}";
  }

  private static String backtracking(String parts) {
    return analysis(parts.replace("REGEX", "'(.*a){25}b'"), "a".repeat(60));
  }

  private static String aggregation(String definition) {
    return SEARCH + "{'aggs': " + nested(1, definition) + "}";
  }

  private static String nested(int levels, String definition) {
    return "{'a': {"
        + definition
        + (levels == 1 ? "" : ", 'aggs': " + nested(levels - 1, definition))
        + "}}";
  }

  private static String list(int count, String item) {
    return IntStream.range(0, count)
        .mapToObj(i -> item.replace("%d", Integer.toString(i)))
        .collect(joining(","));
  }
}
