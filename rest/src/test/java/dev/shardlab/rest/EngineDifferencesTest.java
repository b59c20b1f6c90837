package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.routing.Routing;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Made-up inputs, with what the real engines answered. */
class EngineDifferencesTest extends RestFixture {
  private static final String TOP_TERM =
      "'size': 0, 'aggs': {'a': {'terms': {'field': 'k', 'size': 1, 'shard_size': 1}}}";

  @ParameterizedTest
  @CsvSource({"@timestamp, 2 0 1", "at, 0 1 2"})
  void segments_areReadNewestFirst_ifTheIndexWasCreatedWithATimestamp(String field, String order) {
    create("t", "'" + field + "': {'type': 'date'}");
    int id = 0;
    for (int day : List.of(2, 1, 3)) {
      ok("PUT /t/_doc/%d?refresh {'%s': '2024-01-0%d'}".formatted(id++, field, day));
    }
    assertThat(ids("GET /t/_search")).isEqualTo(order);
  }

  @Test
  void theFirstUpdateOfAnUnrefreshedDocument_endsItsSegment() {
    create("t", "'@timestamp': {'type': 'date'}");
    ok("PUT /t/_doc/0 {'@timestamp': '2024-01-01'}");
    ok("PUT /t/_doc/1 {'@timestamp': '2024-01-02'}");
    ok("POST /t/_update/1?refresh {'doc': {'@timestamp': '2024-01-03'}}");
    assertThat(ids("GET /t/_search")).isEqualTo("1 0");
  }

  @Test
  void openSearch_slicesUnlessTheClusterOrTheRequestForbidsIt() {
    restart(ClusterOptions.defaults().withEngine(Engine.OS3).withCores(8));
    create("t", "'k': {'type': 'keyword'}, '@timestamp': {'type': 'date'}");
    for (String own : List.of("a", "b")) {
      Stream.of(own, own, own, "c", "c").forEach(term -> ok("POST /t/_doc {'k': '" + term + "'}"));
      ok("POST /t/_refresh");
    }
    assertThat(topTerm("")).isEqualTo("a");
    assertThat(topTerm(", 'sort': ['@timestamp']")).isEqualTo("c");
    assertThat(topTerm(", 'terminate_after': 99")).isEqualTo("c");
    ok("PUT /_cluster/settings {'persistent': {'search.concurrent_segment_search.mode': 'none'}}");
    assertThat(topTerm("")).isEqualTo("c");
    ok("PUT /t/_settings {'search.concurrent_segment_search.mode': 'all'}");
    assertThat(topTerm("")).isEqualTo("a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      | 3
      , 'few': {'terms': {'field': 'k'}} | 3
      , 'many': {'terms': {'field': 'k', 'size': 1, 'shard_size': 2}} | 4
      , 'odd': {'significant_terms': {'field': 'k'}} | 4
      """)
  void elasticsearch_slicesALargeShard_unlessThatWouldCutTerms(
      @Nullable String sibling, int count) {
    switchTo(Engine.ES8);
    ok(
        "PUT /t {'settings': {'refresh_interval': -1, 'mapping.nested_objects.limit': 60000}, 'mappings': {'properties':"
            + " {'g': {'type': 'geo_point'}, 'k': {'type': 'keyword'}, 'padding': {'type': 'nested'}}}}");
    for (int own : List.of(50, 100)) {
      Stream.of(own, own, own, 0, 0)
          .forEach(lon -> ok("POST /t/_doc {'g': [%d, 1], 'k': '%1$d'}".formatted(lon)));
      ok("POST /t/_doc?refresh {'padding': [" + "{},".repeat(50_000) + "{}]}");
    }
    JsonNode found =
        ok(
            "GET /t/_search {'size': 0, 'aggs': {'a': {'geotile_grid': {'field': 'g', 'size': 1, 'shard_size': 1}}"
                + Objects.toString(sibling, "")
                + "}}");
    assertThat(found.at("/aggregations/a/buckets/0/doc_count").asInt()).isEqualTo(count);
  }

  @ParameterizedTest
  @CsvSource({"ES8, false, 1 2", "OS2, true, 1 2", "OS2, false, 2"})
  void searchAfter_onOpenSearch_losesDocumentsWithoutAValue(
      Engine engine, boolean counts, String found) {
    switchTo(engine);
    create("t", "'k': {'type': 'keyword'}");
    ok("PUT /t/_doc/0 {'k': 'a'}");
    ok("PUT /t/_doc/1?refresh {}");
    ok("PUT /t/_doc/2 {}");
    ok("PUT /t/_doc/3?refresh {'k': 'c'}");
    assertThat(
            ids(
                "GET /t/_search {'sort': ['k'], 'search_after': ['c'], 'track_total_hits': "
                    + counts
                    + "}"))
        .isEqualTo(found);
  }

  @Test
  void elasticsearch8_losesStringsAfterNumbers_andRefusesAMixedSort() {
    switchTo(Engine.ES8);
    for (String type : List.of("long", "keyword", "double")) {
      create(type.equals("long") ? "a" : type, "'k': {'type': '" + type + "'}");
    }
    ok("PUT /a/_doc/0?refresh {'k': 1}");
    ok("PUT /keyword/_doc/0?refresh {'k': 1}");
    ok("PUT /double/_doc/0?refresh {'k': 1}");
    assertThat(ok("GET /a,keyword/_search {" + TOP_TERM + "}").at("/aggregations/a/buckets"))
        .isEqualTo(json("[{'key': 1, 'doc_count': 1}]"));
    assertThat(send("GET /double,keyword/_search {" + TOP_TERM + "}").text())
        .contains("a string in one index and a number in another");
    assertThat(send("GET /a,double/_search {'sort': ['k']}").text())
        .contains("[LONG] and [DOUBLE]");
  }

  @Test
  void anUnknownOperation_doesNothingInAnUpdate_andIsRefusedByQuery() {
    ok("PUT /t/_doc/0?refresh {'n': 1}");
    String script =
        " {'script': {'source': 'ctx._source.n = 2; ctx.op = params.op', 'params': {'op': '%s'}}}";
    assertThat(ok("POST /t/_update/0" + script.formatted("skip")).path("result").asText())
        .isEqualTo("noop");
    assertRefused("POST /t/_update_by_query" + script.formatted("none"), 400, "illegal_argument");
  }

  @Test
  void aMultiSearch_survivesOnlyTheErrorsThatShardsWouldFind() {
    switchTo(Engine.ES8);
    ok("PUT /t/_doc/0?refresh {'n': 1}");
    JsonNode responses =
        ok("POST /t/_msearch {}\n{'aggs': {'a': {'terms': {'field': 'n', 'order': {'_term': 'asc'}}, 'aggs': {'m': {'max': {'field': 'n'}}}}}}\n{}\n{}\n")
            .path("responses");
    assertThat(responses.at("/0/error/root_cause/0/type").asText()).isEqualTo("invalid_path");
    assertThat(responses.at("/1/hits/total/value").asInt()).isOne();
    assertRefused("POST /t/_msearch {}\n{'size': -5}\n", 400, "illegal_argument");
  }

  @ParameterizedTest
  @CsvSource({"ES8, 200", "OS2, 200", "OS3, 400"})
  void theMillisOfADate_areGoneOnlyInOpenSearch3(Engine engine, int status) {
    switchTo(engine);
    ok("PUT /t/_doc/0?refresh {'d': '2024-01-01'}");
    assertThat(
            send("GET /t/_search {'script_fields': {'s': {'script': {'source': 'def d = doc[params.f].value; d.millis', 'params': {'f': 'd'}}}}}")
                .status())
        .isEqualTo(status);
  }

  @Test
  void syntheticSourceKeep_isKept() {
    switchTo(Engine.ES8);
    String fields =
        "'k': {'type': 'keyword', 'synthetic_source_keep': 'none'}, 'o': {'type': 'object', 'synthetic_source_keep': 'arrays'}";
    create("t", fields);
    assertAnswer("GET /t/_mapping", "{'t': {'mappings': {'properties': {" + fields + "}}}}");
    assertRefused(
        "PUT /t/_mapping {'properties': {'x': {'type': 'long', 'synthetic_source_keep': 'some'}}}",
        400,
        "mapper_parsing");
  }

  @ParameterizedTest
  @CsvSource({"ES7, true", "ES8, false"})
  void aBatchedReduceByKey_dropsTermsFromTheOtherDocuments(Engine engine, boolean drops) {
    switchTo(engine);
    load("t", 5, 90);
    JsonNode list =
        ok("GET /t/_search?batched_reduce_size=2 {'size': 0, 'aggs': {'a': {'terms': {'field': 'kind', 'size': 1, 'shard_size': 3, 'min_doc_count': 0, 'order': {'_key': 'asc'}}}}}")
            .at("/aggregations/a");
    assertThat(list.at("/buckets/0/doc_count").asInt()).isEqualTo(30);
    assertThat(list.path("sum_other_doc_count").asInt() < 60).isEqualTo(drops);
  }

  @Test
  void fromVersion94_aDocumentsShardIsItsHashModuloTheShards() {
    switchTo(Engine.ES9_4);
    load("t", 3, 40);
    for (int shard = 0; shard < 3; shard++) {
      assertThat(ids("GET /t/_search?size=40&preference=_shards:" + shard).split(" ", -1))
          .extracting(id -> Math.floorMod(Routing.hash(id), 3))
          .containsOnly(shard);
    }
  }

  @ParameterizedTest
  @CsvSource({"ES7, true", "ES8, false", "OS3, true"})
  void aRewrittenFilter_getsAnEmptyMeta_andSoDoesItsParent(Engine engine, boolean shown) {
    switchTo(engine);
    load("t", 1, 3);
    JsonNode found =
        ok("GET /t/_search {'aggs': {'a': {'terms': {'field': 'kind'}, 'aggs': {'none': {'filter': {'exists': {'field': 'absent'}}}, 'some': {'filter': {'term': {'n': 1}}}}}}}")
            .at("/aggregations/a");
    assertThat(
            Stream.of("", "/buckets/0/none", "/buckets/0/some").map(at -> found.at(at).has("meta")))
        .containsExactly(shown, shown, false);
  }

  @ParameterizedTest
  @CsvSource({"ES8, 0", "OS2, 1"})
  void oldestFirst_onOpenSearch_givesATieToTheOlderSegment(Engine engine, String first) {
    switchTo(engine);
    create("t", "'@timestamp': {'type': 'date'}");
    ok("PUT /t/_doc/0 {'@timestamp': '2024-01-01'}");
    ok("PUT /t/_doc/2?refresh {'@timestamp': '2024-01-09'}");
    ok("PUT /t/_doc/1?refresh {'@timestamp': '2024-01-01'}");
    assertThat(ids("GET /t/_search {'size': 1, 'sort': ['@timestamp']}")).isEqualTo(first);
  }

  private void create(String index, String fields) {
    ok(
        "PUT /"
            + index
            + " {'settings': {'refresh_interval': -1, 'number_of_replicas': 0}, 'mappings': {'properties': {"
            + fields
            + "}}}");
  }

  private String topTerm(String more) {
    return ok("GET /t/_search?request_cache=false {" + TOP_TERM + more + "}")
        .at("/aggregations/a/buckets/0/key")
        .asText();
  }

  private String ids(String search) {
    return String.join(" ", ok(search).findValuesAsText("_id"));
  }
}
