package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SearchApiTest extends RestFixture {
  @Test
  void failingShards_areReported_andTheRestAnswer() {
    load("good", 2, 6);
    ok("PUT /bad/_doc/1?refresh {'kind': 'text without doc values'}");
    String body = " {'aggs': {'a': {'terms': {'field': 'kind'}}}}";

    assertAnswer(
        "GET /good,bad/_search?filter_path=_shards.*l,_shards.failed,_shards.failures.index,hits.total.value"
            + body,
        "{'_shards': {'total': 3, 'successful': 2, 'failed': 1, 'failures': [{'index': 'bad'}]}, 'hits': {'total': {'value': 6}}}");
    assertRefused(
        "GET /good,bad/_search?allow_partial_search_results=false" + body, 400, "illegal_argument");
    assertRefused("GET /bad/_search" + body, 400, "illegal_argument");
    assertThat(count("bad")).isOne();
  }

  @Test
  void scroll_readsEachDocumentOnce_asTheIndexWasAtItsStart() {
    load("books", 3, 10);
    JsonNode page = ok("GET /books/_search?scroll=1m {'size': 4, 'sort': 'n'}");
    ok("POST /books/_delete_by_query?refresh&q=*");
    String id = page.path("_scroll_id").asText();
    List<String> ids = new ArrayList<>();
    while (!page.at("/hits/hits").isEmpty()) {
      ids.addAll(page.findValuesAsText("_id"));
      page = ok("POST /_search/scroll {'scroll_id': '" + id + "'}");
    }
    assertThat(String.join("", ids)).isEqualTo("0123456789");
    assertAnswer("DELETE /_search/scroll/" + id, "{'succeeded': true, 'num_freed': 3}");
    assertRefused("GET /_search/scroll/" + id, 404, "search_context_missing");
  }

  @Test
  void multiSearch_keepsItsOrder_andItsFailuresApart() {
    load("books", 2, 9);
    String three =
        "{}\n{'query': {'term': {'kind': 'k0'}}}\n{'index': 'absent'}\n{}\n{'index': ['books']}\n{}\n";
    JsonNode responses =
        ok(
            "POST /books/_msearch?max_concurrent_searches=2&filter_path=*.status,*.hits.total.value "
                + three.repeat(10));
    assertThat(String.join(" ", responses.findValuesAsText("status")) + " ")
        .isEqualTo("200 404 200 ".repeat(10));
    assertThat(String.join("", responses.findValuesAsText("value"))).isEqualTo("39".repeat(10));
  }

  @Test
  void routing_andPreference_narrowTheShards() {
    load("books", 4, 1);
    ok("PUT /books/_doc/x?routing=r&refresh {'kind': 'routed'}");
    assertAnswer(
        "GET /books/_count?routing=r&q=kind:routed&filter_path=count,_shards.total",
        "{'count': 1, '_shards': {'total': 1}}");
    assertAnswer(
        "GET /books/_count?preference=_shards:0,3&filter_path=_shards.total",
        "{'_shards': {'total': 2}}");
  }

  @Test
  void sortedSearch_skipsShardsOutsideItsDates() {
    load("books", 3, 30);
    String search =
        "GET /books/_search?filter_path=_shards.skipped {'query': {'range': {'at': {'gte': '2030-01-01'}}}%s}";
    assertAnswer(search.formatted(""), "{'_shards': {'skipped': 0}}");
    assertAnswer(search.formatted(", 'sort': 'at'"), "{'_shards': {'skipped': 2}}");
  }

  @Test
  void maxBuckets_isAClusterSetting() {
    load("books", 1, 9);
    String search = "GET /books/_search {'aggs': {'a': {'terms': {'field': 'n'}}}}";
    ok("PUT /_cluster/settings {'transient': {'search': {'max_buckets': 5}}}");
    assertThat(send(search).text()).contains("too_many_buckets_exception");
    ok("PUT /_cluster/settings {'transient': {'search.*': null}}");
    ok(search);
  }

  @Test
  void mappingChange_emptiesTheRequestCache_butASettingDoesNot() {
    load("books", 2, 9);
    String search =
        "GET /books/_search?filter_path=aggregations {'size': 0, 'aggs': {'a': {'max': {'field': 'number'}}}}";
    ok(search);
    ok("PUT /books/_settings {'max_result_window': 500}");
    assertAnswer(search, "{'aggregations': {'a': {'value': null}}}");
    ok("PUT /books/_mapping {'properties': {'number': {'type': 'alias', 'path': 'n'}}}");
    assertAnswer(search, "{'aggregations': {'a': {'value': 8.0}}}");
    assertAnswer(
        "GET /books/_stats/request_cache?filter_path=_all.total.*.*_count",
        "{'_all': {'total': {'request_cache': {'hit_count': 2, 'miss_count': 4}}}}");
  }

  @Test
  void caches_neverChangeAnAnswer_whileWritesRefreshesAndMergesGoOn() {
    load("books", 2, 20);
    SplittableRandom random = new SplittableRandom(1);
    for (int step = 0; step < 150; step++) {
      int n = random.nextInt(30);
      send(
          List.of(
                  "PUT /books/_doc/" + n + " {'n': " + step + ", 'kind': 'k0'}",
                  "DELETE /books/_doc/" + n,
                  "POST /books/_refresh",
                  "POST /books/_forcemerge?max_num_segments=1")
              .get(random.nextInt(4)));
      String search =
          "GET /books/_search?filter_path=-took&request_cache=%s {'size': 2, 'query': {'term': {'kind': 'k"
              + n % 2
              + "'}}, 'aggs': {'a': {'sum': {'field': 'n'}}}}";
      assertThat(ok(search.formatted(true))).isEqualTo(ok(search.formatted(false)));
    }
    assertThat(ok("GET /books/_stats").at("/_all/total/request_cache/hit_count").asInt())
        .isGreaterThan(50);
  }

  @Test
  void termsLookup_readsItsValuesFromADocument() {
    load("books", 2, 9);
    ok("PUT /lists/_doc/mine {'numbers': [2, 3, 99]}");
    String lookup =
        "GET /books/_count?filter_path=count {'query': {'terms': {'n': {'index': '%s', 'id': '%s', 'path': 'numbers'}}}}";
    assertAnswer(lookup.formatted("lists", "mine"), "{'count': 2}");
    assertAnswer(lookup.formatted("lists", "absent"), "{'count': 0}");
    assertRefused(lookup.formatted("absent", "mine"), 404, "index_not_found");
  }

  @Test
  void collapse_fetchesEachGroupsInnerHits() {
    load("books", 2, 9);
    JsonNode hits =
        ok(
            "GET /books/_search?filter_path=**._id {'sort': 'n', 'collapse': {'field': 'kind', 'inner_hits': {'name': 'last', 'size': 1, 'sort': {'n': 'desc'}}}}");
    assertThat(hits.findValuesAsText("_id")).containsExactly("0", "6", "1", "7", "2", "8");
  }

  @Test
  void validate_checksAgainstTheMapping() {
    load("books", 1, 1);
    assertAnswer("GET /books/_validate/query?q=n:1&filter_path=valid", "{'valid': true}");
    assertAnswer(
        "GET /books/_validate/query?filter_path=valid {'query': {'term': {'n': 'word'}}}",
        "{'valid': false}");
    assertAnswer("GET /books/_validate/query {'query': {'tirm': {}}}", "{'valid': false}");
  }
}
