package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.PointInTimeTraits;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The expected hits, sort values and errors are those of the real engines. */
class PointInTimeApiTest extends RestFixture {
  private volatile Instant now = Instant.EPOCH;
  private Engine engine;

  @ParameterizedTest
  @EnumSource
  void search_seesTheDocumentsAndAliasFiltersOfTheOpening(Engine on) {
    start(on);
    String id = open("filtered");
    ok("DELETE /a,b/_alias/filtered");
    ok("POST /a/_delete_by_query?refresh&q=*");
    ok("PUT /b/_doc/9?refresh {'k': 'x', 'added': 1}");

    JsonNode response = ok(search(id, "'size': 0"));
    assertThat(response.at("/hits/total/value").asInt()).isEqualTo(4);
    assertThat(response.path("pit_id").asText()).isEqualTo(id);
    assertThat(ok(search(id, "'sort': 'added'")).at("/_shards/successful").asInt())
        .as("b's shards have the new mapping")
        .isEqualTo(2);
    assertThat(
            ok("POST /_msearch {}\n{'pit': {'id': '" + id + "'}}\n")
                .at("/responses/0/pit_id")
                .asText())
        .isEqualTo(id);

    close(id);
    assertRefused(search(id, "'size': 0"), 404, "search_context_missing");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      ES7 | 'sort': 'n', 'size': 3                                   | a2[0,1] b2[0,4294967297] a4[0,8589934592]
      ES8 | 'sort': 'n', 'size': 2, 'search_after': [0, 4294967296]  | b2[0,4294967297] a4[0,8589934592]
      ES8 | 'sort': 'n', 'size': 2, 'search_after': [0]              | a1[1] a3[1]
      ES7 | 'sort': '_score', 'size': 2                              | a1[1.0,0] a2[1.0,1]
      ES7 | 'size': 2                                                | a1 a2
      ES7 | 'sort': {'_shard_doc': 'desc'}, 'size': 2                | b4[12884901888] a4[8589934592]
      ES8 | 'sort': 'n', 'size': 2, 'query': {'range': {'at': {'lt': '2025'}}} | b2[0,1] b4[0,4294967296]
      OS2 | 'sort': 'n', 'size': 3                                   | a2[0] b2[0] a4[0]
      OS3 | 'sort': {'_shard_doc': 'desc'}, 'size': 2                | a4[4294967296] b4[4294967296]
      ES8 | 'slice': {'id': 1, 'max': 2}                             | b1 b2 b3 b4
      ES7 | 'slice': {'id': 0, 'max': 5}                             | a1 a2
      ES7 | 'slice': {'id': 4, 'max': 5}                             | a3
      OS2 | 'slice': {'id': 1, 'max': 2}                             | a4 b4
      OS3 | 'slice': {'id': 0, 'max': 5}                             | a2 a3 b2 b3
      """)
  void hits_haveTheEnginesOrderAndSortValues(Engine on, String options, String expected) {
    start(on);
    assertThat(
            ok(search(open("a,b"), options))
                .at("/hits/hits")
                .valueStream()
                .map(
                    hit ->
                        hit.path("_index").asText() + hit.path("_id").asText() + hit.path("sort")))
        .containsExactly(expected.split(" "));
  }

  @Test
  void shardDocWithoutAPointInTime_dependsOnTheEngine() {
    String search = "GET /a/_search {'sort': '_shard_doc'}";
    start(Engine.ES7);
    assertRefused(search, 400, "action_request_validation");
    start(Engine.OS2);
    assertRefused(search, 400, "query_shard");
    start(Engine.OS3);
    assertRefused(search, 400, "action_request_validation");
    start(Engine.ES8);
    assertThat(ok(search).at("/hits/hits/3/sort/0").asLong()).isEqualTo(1L << 32);
  }

  @ParameterizedTest
  @EnumSource(names = {"ES7", "OS2"})
  void keepAlive_followsTheClustersClock_andOnlyGrows(Engine on) {
    start(on);
    String id = open("a");
    String scroll =
        "GET /_search/scroll/" + ok("GET /a/_search?scroll=1m&size=1").path("_scroll_id").asText();
    for (String keepAlive : List.of("1m", "1m", "5m", "1s")) {
      now = now.plusSeconds(keepAlive.equals("1s") ? 290 : 50);
      ok("GET /_search {'pit': {'id': '%s', 'keep_alive': '%s'}}".formatted(id, keepAlive));
      ok(scroll + "?scroll=" + keepAlive);
    }
    now = now.plusSeconds(290);
    ok(search(id, "'size': 0"));

    now = now.plusSeconds(301);
    assertRefused(search(id, "'size': 0"), 404, "search_context_missing");
    assertRefused(scroll, 404, "search_context_missing");
  }

  @Test
  void skippedShards_areKeptAliveToo() {
    start(Engine.ES7);
    String id = open("a,b");
    now = now.plusSeconds(50);
    assertThat(
            ok(search(id, "'sort': 'n', 'query': {'range': {'at': {'lt': '2025'}}}"))
                .at("/_shards/skipped")
                .asInt())
        .isEqualTo(2);
    now = now.plusSeconds(50);
    assertThat(ok(search(id, "'size': 0")).at("/hits/total/value").asInt()).isEqualTo(8);
  }

  @Test
  void deletedIndex_failsItsShardsOnElasticsearch_andTheSearchOnOpenSearch() {
    start(Engine.ES8);
    String id = open("a,b");
    ok("DELETE /b");
    ok("PUT /b");
    assertThat(ok(search(id, "'size': 0")).at("/_shards/failed").asInt()).isEqualTo(2);
    assertRefused(
        search(id, "'size': 0").replace("_search", "_search?allow_partial_search_results=false"),
        404,
        "index_not_found");
    assertThat(close(id)).isEqualTo(json("{'succeeded': false, 'num_freed': 2}"));
    assertThat(send("DELETE /_pit {'id': '" + id + "'}").status()).isEqualTo(404);

    start(Engine.OS2);
    id = open("a,b");
    ok("DELETE /b");
    assertRefused(search(id, "'size': 0"), 404, "index_not_found");
  }

  @Test
  void elasticsearchsPath_hasNoHandlerOnOpenSearch() {
    start(Engine.OS2);
    assertThat(send("POST /a/_pit?keep_alive=1m").json().path("error").asText())
        .isEqualTo("no handler found for uri [/a/_pit] and method [POST]");
  }

  @Test
  void indexFilter_leavesOutShardsThatCannotMatch() {
    start(Engine.ES8);
    JsonNode opened =
        ok("POST /a,b/_pit?keep_alive=1m {'index_filter': {'range': {'at': {'gte': '2025'}}}}");
    assertThat(opened.path("_shards"))
        .isEqualTo(json("{'total': 4, 'successful': 4, 'skipped': 2, 'failed': 0}"));
    assertThat(ok(search(opened.path("id").asText(), "'size': 0")).at("/_shards/total").asInt())
        .isEqualTo(2);
  }

  @Test
  void openSearch_listsAndDeletesThemAll_butNoScroll() {
    start(Engine.OS3);
    String scroll = ok("GET /a/_search?scroll=1m&size=1").path("_scroll_id").asText();
    String id = ok("POST /a/_search/point_in_time?keep_alive=1s").path("pit_id").asText();
    String all = " /_search/point_in_time/_all";
    assertAnswer(
        "GET" + all,
        "{'pits': [{'pit_id': '" + id + "', 'creation_time': 0, 'keep_alive': 30000}]}");
    assertRefused(search(scroll, "'size': 0"), 404, "search_context_missing");
    assertAnswer("DELETE" + all, "{'pits': [{'successful': true, 'pit_id': '" + id + "'}]}");
    assertAnswer("GET" + all, "{'pits': []}");
    ok("GET /_search/scroll/" + scroll);
  }

  @Test
  void requestThatChoosesShardsItself_orIsMalformed_isRefused() {
    start(Engine.ES8);
    String body = " {'pit': {'id': '" + open("a") + "'}}";
    for (String target :
        List.of(
            "/a/_search",
            "/_search?routing=1",
            "/_search?preference=x",
            "/_search?scroll=1m",
            "/_search?ignore_unavailable")) {
      assertRefused("GET " + target + body, 400, "action_request_validation");
    }
    assertRefused("GET /_count" + body, 400, "parsing");
    assertRefused(search("abc", "'size': 0"), 400, "illegal_argument");
    assertRefused("POST /a/_pit", 400, "action_request_validation");
    assertRefused("POST /absent/_pit?keep_alive=1m", 404, "index_not_found");
  }

  /** Documents 1 to 3 lie in shard 0 of each index, and 4 in shard 1. */
  private void start(Engine on) {
    engine = on;
    InstantSource clock = () -> now;
    restart(
        ClusterOptions.defaults()
            .withEngine(on)
            .withNodes(2)
            .withClock(clock.withZone(ZoneOffset.UTC)));
    Map.of("a", "2025-01-01", "b", "2024-01-01")
        .forEach(
            (index, day) -> {
              ok(
                  "PUT /"
                      + index
                      + " {'settings': {'number_of_shards': 2}, 'aliases': {'filtered': {'filter': {'term': {'k': 'x'}}}}}");
              for (int id = 1; id <= 4; id++) {
                ok(
                    "PUT /%s/_doc/%d?refresh {'n': %d, 'k': '%s', 'at': '%s'}"
                        .formatted(index, id, id % 2, id < 3 ? "x" : "y", day));
              }
            });
  }

  private boolean isOpenSearch() {
    return engine.has(PointInTimeTraits.OPENSEARCH_API);
  }

  private String open(String indices) {
    return isOpenSearch()
        ? ok("POST /" + indices + "/_search/point_in_time?keep_alive=1m").path("pit_id").asText()
        : ok("POST /" + indices + "/_pit?keep_alive=1m").path("id").asText();
  }

  private JsonNode close(String id) {
    return ok(
        (isOpenSearch()
                ? "DELETE /_search/point_in_time {'pit_id': ['%s']}"
                : "DELETE /_pit {'id': '%s'}")
            .formatted(id));
  }

  private static String search(String id, String options) {
    return "GET /_search {'pit': {'id': '" + id + "'}, " + options + "}";
  }
}
