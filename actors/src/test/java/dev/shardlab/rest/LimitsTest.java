package dev.shardlab.rest;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The limits of docs/limits.md that one request can pass. */
class LimitsTest extends RestFixture {
  private static final String SEARCH = "GET /books/_search ";

  @BeforeEach
  void loadBooks() {
    load("books", 1, 3);
    ok("PUT /books/_doc/many?refresh {'wide': [" + list(5000, "%d") + "]}");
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
        past("16777216", aggregation("'multi_terms': {'terms': [" + list(9, wide) + "]}")));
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
