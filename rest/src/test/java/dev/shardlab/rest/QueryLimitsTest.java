package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.engine.Engine;
import java.util.Collections;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The limits of docs/limits.md on shapes, positions, vectors, look-ups and the percolator. */
@Tag("limits")
class QueryLimitsTest extends RestFixture {
  static Stream<Arguments> pastALimit() {
    String knn = "{'field': 'v', 'query_vector': [1], 'k': %d}";
    return Stream.of(
        past(
            Engine.ES8,
            "100000 points",
            query(
                "'geo_shape': {'s': {'shape': 'MULTIPOINT (" + repeated(100_001, "1 1") + ")'}}")),
        past(
            Engine.ES8,
            "20 levels",
            query(
                "'geo_shape': {'s': {'shape': '" + "GEOMETRYCOLLECTION (".repeat(50_000) + "'}}")),
        past(Engine.ES8, "[1, 10000]", "{'knn': " + knn.formatted(10_001) + "}"),
        past(
            Engine.ES8, "100 [knn] sections", "{'knn': [" + repeated(101, knn.formatted(1)) + "]}"),
        past(
            Engine.OS2,
            "10000 documents",
            query("'percolate': {'field': 'q', 'documents': [" + repeated(10_001, "{}") + "]}")),
        past(
            Engine.OS2,
            "10000 documents",
            query("'more_like_this': {'like': [" + repeated(10_001, "{'_id': 1}") + "]}")),
        past(Engine.OS2, "1024", query("'span_multi': {'match': {'prefix': {'t': 'w'}}}")),
        past(Engine.OS2, "1024", query("'intervals': {'t': {'prefix': {'prefix': 'w'}}}")),
        past(
            Engine.OS2,
            "1024",
            query("'intervals': {'t': {'match': {'query': '" + "w ".repeat(1025) + "'}}}")),
        past(
            Engine.OS2,
            "8 parts",
            query(
                "'intervals': {'t': {'match': {'query': 'a b c d e f g h i', 'mode': 'unordered_no_overlap'}}}")));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource
  void pastALimit(Engine engine, String reason, String body) {
    switchTo(engine);
    ok(
        "PUT /a {'mappings': {'properties': {'s': {'type': 'geo_shape'}, 'q': {'type': 'percolator'}}}}");
    ok(
        "PUT /a/_doc/1?refresh {'t': '"
            + IntStream.range(0, 1025).mapToObj(n -> "w" + n).collect(Collectors.joining(" "))
            + "'}");

    RestResponse response = send("GET /a/_search " + body);

    assertThat(response.status()).isEqualTo(400);
    assertThat(response.text()).contains(reason);
  }

  @Test
  void tooManyDimensions_areRefused() {
    switchTo(Engine.ES8);
    ok("PUT /a {'mappings': {'properties': {'v': {'type': 'dense_vector'}}}}");
    assertThat(send("PUT /a/_doc/1 {'v': [" + repeated(4097, "1") + "]}").text())
        .contains("[1, 4096]");
    switchTo(Engine.OS2);
    assertThat(
            send("PUT /a {'mappings': {'properties': {'v': {'type': 'knn_vector', 'dimension': 16001}}}}")
                .text())
        .contains("[1, 16000]");
    ok("PUT /a {'mappings': {'properties': {'v': {'type': 'knn_vector', 'dimension': 16000}}}}");
    ok("PUT /a/_doc/1?refresh {'v': [" + repeated(16_000, "1") + "]}");
  }

  private static Arguments past(Engine engine, String reason, String body) {
    return Arguments.of(engine, reason, body);
  }

  private static String query(String clause) {
    return "{'query': {" + clause + "}}";
  }

  private static String repeated(int times, String element) {
    return String.join(", ", Collections.nCopies(times, element));
  }
}
