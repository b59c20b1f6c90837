package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DocumentApiTest extends RestFixture {
  @Test
  void document_isVersioned_andReadBeforeAnyRefresh() {
    ok("PUT /books {'settings': {'refresh_interval': -1}}");
    assertAnswer(
        "PUT /books/_doc/a%2Fb+c?routing=r {'n': 1}",
        "{'_index': 'books', '_type': '_doc', '_id': 'a/b+c', '_version': 1, 'result': 'created', '_shards': {'total': 2, 'successful': 2, 'failed': 0}, '_seq_no': 0, '_primary_term': 1}");
    assertAnswer(
        "GET /books/_doc/a%2Fb+c?routing=r&filter_path=_routing,_source",
        "{'_routing': 'r', '_source': {'n': 1}}");
    assertThat(send("GET /books/_doc/a%2Fb+c?routing=r&realtime=false").status()).isEqualTo(404);
    assertAnswer(
        "DELETE /books/_doc/a%2Fb+c?routing=r&filter_path=result,_version",
        "{'_version': 2, 'result': 'deleted'}");
    assertThat(send("HEAD /books/_doc/a%2Fb+c?routing=r"))
        .satisfies(
            response -> {
              assertThat(response.status()).isEqualTo(404);
              assertThat(response.body()).isEmpty();
            });
  }

  @Test
  void source_comesBackAsItWasSent() {
    ok("PUT /books/_doc/1 {'price':  1.50}");
    assertThat(send("GET /books/_source/1").text()).isEqualTo("{\"price\":  1.50}");
  }

  @Test
  void get_namesTheFieldsThatWereIgnored() {
    ok(
        "PUT /books {'mappings': {'properties': {'n': {'type': 'long', 'ignore_malformed': true}}}}");
    ok("PUT /books/_doc/1 {'n': 'many'}");
    assertAnswer("GET /books/_doc/1?filter_path=_ignored", "{'_ignored': ['n']}");
  }

  @Test
  void staleWrites_conflict() {
    ok("PUT /books/_doc/1?version=5&version_type=external {'n': 1}");
    for (String line :
        List.of(
            "PUT /books/_create/1 {}",
            "PUT /books/_doc/1?version=5&version_type=external {}",
            "DELETE /books/_doc/1?if_seq_no=9&if_primary_term=1",
            "POST /books/_update/1?if_seq_no=9&if_primary_term=1 {'doc': {'n': 1}}",
            "GET /books/_doc/1?version=4")) {
      assertRefused(line, 409, "version_conflict_engine");
    }
    ok("PUT /books/_doc/1?if_seq_no=0&if_primary_term=1 {}");
  }

  @Test
  void update_mergesObjects_detectsNoops_andUpserts() {
    String update = "POST /books/_update/1?_source=true&filter_path=result,get._source ";
    assertRefused(update + "{'doc': {}}", 404, "document_missing");
    assertAnswer(
        update + "{'doc': {'x': 1}, 'upsert': {'o': {'a': 1.5}}}",
        "{'result': 'created', 'get': {'_source': {'o': {'a': 1.5}}}}");
    assertAnswer(
        update + "{'doc': {'o': {'b': 2}}}",
        "{'result': 'updated', 'get': {'_source': {'o': {'a': 1.5, 'b': 2}}}}");
    assertThat(ok(update + "{'doc': {'o': {'a': 1.50}}}").path("result").asText())
        .isEqualTo("noop");
    assertThat(ok(update + "{'doc': {}, 'detect_noop': false}").path("result").asText())
        .isEqualTo("updated");
  }

  @Test
  void updateScript_changesSkipsOrDeletes() {
    ok("PUT /books/_doc/1 {'n': 1}");
    String update = "POST /books/_update/1?_source=n&filter_path=result,get._source ";
    assertAnswer(
        update + "{'script': {'source': 'ctx._source.n += params.by', 'params': {'by': 2}}}",
        "{'result': 'updated', 'get': {'_source': {'n': 3}}}");
    String setsOperation =
        update + "{'script': {'source': 'ctx.op = params.op', 'params': {'op': '%s'}}}";
    assertThat(ok(setsOperation.formatted("none")).path("result").asText()).isEqualTo("noop");
    assertAnswer(setsOperation.formatted("delete"), "{'result': 'deleted'}");
  }

  @Test
  void brokenScript_hasTheEnginesRootCause() {
    load("books", 1, 1);
    String body = " {'script': 'ctx._source.absent.n = 1'}";
    assertRefused("POST /books/_update/0" + body, 400, "illegal_argument");
    assertRefused("POST /books/_update_by_query" + body, 400, "script");
  }

  @Test
  void bulk_reportsEachItemAlone() {
    JsonNode response =
        ok(
            """
            POST /books/_bulk {'index': {'_id': 1}}\r
            {'n': 1}\r

            {'create': {'_id': '1'}}
            {'n': 2}
            {'update': {'_id': '1', '_source': ['n']}}
            {'doc': {'n': 3, 'm': 4}}
            {'index': {}}
            {'n': 'three'}
            {'index': {'_index': 'Bad'}}
            {}
            {'delete': {'_index': 'absent', '_id': '1'}}
            """);
    assertThat(response.path("errors").asBoolean()).isTrue();
    assertThat(response.findValuesAsText("status"))
        .containsExactly("201", "409", "200", "400", "400", "404");
    assertThat(response.at("/items/2/update/get/_source")).isEqualTo(json("{'n': 3}"));
  }

  @Test
  void malformedBulk_writesNothing() {
    String good = "POST /books/_bulk {'index': {}}\n{}\n";
    for (String bad :
        List.of(
            "{'index': {}}\n{}",
            "{'upsert': {}}\n{}\n",
            "{'index': {'id': 1}}\n{}\n",
            "{'index': {}}\n",
            "[]\n{}\n")) {
      assertRefused(good + bad, 400, "illegal_argument");
    }
    assertRefused(good + "{'delete': {}}\n", 400, "action_request_validation");
    assertThat(cluster.state().indices()).isEmpty();
  }

  @Test
  void multiGet_answersInOrder_withErrorsInPlace() {
    load("books", 3, 5);
    assertAnswer(
        "POST /books/_mget?filter_path=docs.found,docs._source,docs.error.type {'docs': [{'_id': 4, '_source': 'n'}, {'_id': 9}, {'_index': 'absent', '_id': 1}]}",
        "{'docs': [{'found': true, '_source': {'n': 4}}, {'found': false}, {'error': {'type': 'index_not_found_exception'}}]}");
  }

  @Test
  void types_existOnlyInElasticsearch7() {
    assertThat(ok("PUT /books/novel/1?refresh {'n': 1}").path("_type").asText()).isEqualTo("novel");
    assertRefused("PUT /books/poem/2 {}", 400, "illegal_argument");
    assertThat(Stream.of("books/novel", "books/poem", "books/_doc").map(this::count))
        .containsExactly(1L, 0L, 0L);
    assertThat(ok("GET /books/_search").findValuesAsText("_type")).containsExactly("novel");

    switchTo(Engine.OS2);
    assertThat(send("PUT /books/novel/1 {}").text()).contains("no handler found");
    assertThat(ok("PUT /books/_doc/1 {}").has("_type")).isFalse();
  }

  @Test
  void reindex_copiesWhatMatches_andStopsAtAConflictUnlessTold() {
    load("books", 3, 30);
    String counts = "&filter_path=total,created,batches,version_conflicts ";
    assertAnswer(
        "POST /_reindex?refresh"
            + counts
            + "{'source': {'index': 'books', 'size': 4, '_source': 'n', 'query': {'term': {'kind': 'k0'}}}, 'dest': {'index': 'copy'}}",
        "{'total': 10, 'created': 10, 'batches': 3, 'version_conflicts': 0}");
    assertAnswer("GET /copy/_source/27", "{'n': 27}");

    String again = "'source': {'index': 'books'}, 'dest': {'index': 'copy', 'op_type': 'create'}}";
    assertAnswer(
        "POST /_reindex?" + counts + "{'conflicts': 'proceed', " + again,
        "{'total': 30, 'created': 20, 'batches': 1, 'version_conflicts': 10}");
    assertThat(send("POST /_reindex {" + again).status()).isEqualTo(409);
  }

  @Test
  void byQuery_updatesAndDeletesInPlace() {
    load("books", 2, 9);
    ok("POST /books/_update_by_query?refresh&q=kind:k1 {'script': 'ctx._source.n += 100'}");
    assertAnswer(
        "POST /books/_delete_by_query?refresh&max_docs=2&filter_path=deleted {'query': {'range': {'n': {'gte': 100}}}}",
        "{'deleted': 2}");
    assertThat(count("books")).isEqualTo(7);
  }

  @Test
  void filteredSource_spellsNumbersAsTheyWereSent() {
    ok("PUT /books/_doc/1 {'a': 3.4028235E38, 'b': 1.0E-5, 'c': 1.10, 'd': -0.0, 'z': 0}");

    assertThat(send("GET /books/_source/1?_source_excludes=z").text())
        .isEqualTo("{\"a\":3.4028235E38,\"b\":1.0E-5,\"c\":1.10,\"d\":-0.0}");
  }
}
