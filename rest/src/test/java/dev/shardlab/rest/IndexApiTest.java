package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.engine.Engine;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IndexApiTest extends RestFixture {
  @Test
  void patterns_expandExcludeAndHide() {
    load("logs-a", 1, 1);
    load("logs-b", 1, 2);
    load("logs-hidden", 1, 4);
    ok("PUT /logs-hidden/_settings {'hidden': true}");
    ok("PUT /logs-b/_alias/logs-latest");

    assertThat(
            Stream.of("logs-*", "_all", "logs-*,-logs-b", "logs-hidden,logs-latest", "none*")
                .map(this::count))
        .containsExactly(3L, 3L, 1L, 6L, 0L);
    assertAnswer(
        "GET /logs-*,absent/_count?expand_wildcards=all&ignore_unavailable&filter_path=count",
        "{'count': 7}");
    assertRefused("GET /none*/_count?allow_no_indices=false", 404, "index_not_found");
    assertRefused("DELETE /logs-latest", 400, "illegal_argument");
  }

  @Test
  void filteredAliases_showTheirUnion_unlessTheIndexIsNamedToo() {
    load("books", 2, 9);
    for (String kind : List.of("k0", "k1")) {
      ok("PUT /books/_alias/" + kind + " {'filter': {'term': {'kind': '" + kind + "'}}}");
    }
    assertThat(Stream.of("k0", "k0,k1", "k0,books").map(this::count)).containsExactly(3L, 6L, 9L);
    assertAnswer("POST /k0/_delete_by_query?q=*&filter_path=deleted", "{'deleted': 3}");
  }

  @Test
  void alias_writesToItsWriteIndex_withItsRouting() {
    ok("PUT /old {'aliases': {'logs': {}}}");
    ok("PUT /new {'aliases': {'logs': {}}}");
    assertRefused("PUT /logs/_doc/1 {}", 400, "illegal_argument");
    ok(
        "POST /_aliases {'actions': [{'add': {'index': 'new', 'alias': 'logs', 'is_write_index': true, 'routing': 'r'}}]}");
    ok("PUT /logs/_doc/1 {}");
    assertAnswer("GET /new/_doc/1?filter_path=_routing", "{'_routing': 'r'}");
    assertRefused("PUT /logs/_doc/1?routing=other {}", 400, "illegal_argument");
  }

  @Test
  void aliasActions_happenTogetherOrNotAtAll() {
    ok("PUT /books");
    assertRefused(
        "POST /_aliases {'actions': [{'add': {'index': 'books', 'alias': 'a'}}, {'add': {'index': 'books', 'alias': 'books'}}]}",
        400,
        "invalid_alias_name");
    assertAnswer("GET /_alias", "{'books': {'aliases': {}}}");
    assertRefused("DELETE /books/_alias/a", 404, "aliases_not_found");
  }

  @Test
  void legacyTemplates_stackByOrder_andAComposableOneHidesThem() {
    ok(
        "PUT /_template/b {'index_patterns': 'l*', 'settings': {'number_of_shards': 2}, 'mappings': {'properties': {'x': {'type': 'ip'}, 'y': {'type': 'ip'}}}}");
    ok(
        "PUT /_template/a {'index_patterns': 'lo*', 'order': 1, 'mappings': {'properties': {'x': {'type': 'long'}}}, 'aliases': {'{index}-all': {}}}");
    ok("PUT /log/_doc/1 {}");
    String shape = "?flat_settings&filter_path=*.aliases,*.mappings,*.settings.*shards";
    assertAnswer(
        "GET /log" + shape,
        "{'log': {'aliases': {'log-all': {}}, 'mappings': {'properties': {'x': {'type': 'long'}, 'y': {'type': 'ip'}}}, 'settings': {'index.number_of_shards': '2'}}}");

    ok("PUT /_component_template/three {'template': {'settings': {'number_of_shards': 3}}}");
    ok("PUT /_index_template/c {'index_patterns': ['l*s'], 'composed_of': ['three']}");
    ok("PUT /logs");
    assertAnswer(
        "GET /logs" + shape,
        "{'logs': {'aliases': {}, 'mappings': {}, 'settings': {'index.number_of_shards': '3'}}}");
    assertRefused("PUT /_index_template/d {'index_patterns': ['lo*']}", 400, "illegal_argument");
    ok("PUT /_index_template/d {'index_patterns': ['lo*g']}");
    assertRefused("DELETE /_component_template/three", 400, "illegal_argument");
  }

  @Test
  void blocks_stopWrites_untilLifted() {
    ok("PUT /books {'settings': {'blocks.write': true}}");
    assertRefused("PUT /books/_doc/1 {}", 403, "cluster_block");
    ok("PUT /books/_settings {'index.blocks.write': null}");
    ok("PUT /books/_doc/1 {}");
  }

  @Test
  void elasticsearch8_deletesOnlyByName() {
    ok("DELETE /*");
    switchTo(Engine.ES8);
    assertRefused("DELETE /*", 400, "illegal_argument");
  }

  @Test
  void health_isYellowWhileReplicasHaveNoNode() {
    load("books", 2, 1);
    ok("PUT /books/_settings {'number_of_replicas': 2}");
    assertAnswer(
        "GET /_cluster/health?filter_path=status,unassigned_shards",
        "{'status': 'yellow', 'unassigned_shards': 2}");
    assertThat(send("GET /_cluster/health?wait_for_status=green&timeout=10ms").status())
        .isEqualTo(408);
    ok("PUT /books/_settings {'number_of_replicas': 0}");
    ok("GET /_cluster/health?wait_for_status=green&wait_for_nodes=>=2");
    ok("PUT /books/_settings {'auto_expand_replicas': '0-all'}");
    assertAnswer(
        "GET /_cluster/health?wait_for_status=green&filter_path=active_shards",
        "{'active_shards': 4}");
  }

  @Test
  void cat_alignsSortsAndSelects() {
    load("few", 1, 9);
    load("many", 1, 10);
    assertThat(send("GET /_cat/indices?v&h=index,dc&s=dc:desc").text())
        .isEqualTo("index dc\nmany  10\nfew    9\n");
    assertAnswer(
        "GET /_cat/shards/many?format=json&h=prirep,docs,node",
        "[{'prirep': 'p', 'docs': '10', 'node': 'node-0'}, {'prirep': 'r', 'docs': '10', 'node': 'node-1'}]");
  }

  @Test
  void fieldCaps_nameTheIndicesOfEachType() {
    load("books", 1, 1);
    ok("PUT /notes/_doc/1 {'kind': 'text'}");
    assertAnswer(
        "GET /_field_caps?fields=kind&filter_path=fields.*.*.indices,**.aggregatable",
        "{'fields': {'kind': {'keyword': {'aggregatable': true, 'indices': ['books']}, 'text': {'aggregatable': false, 'indices': ['notes']}}}}");
  }

  @Test
  void emptyTemplate_isShownIfItWasGiven() {
    ok("PUT /_index_template/given {'index_patterns': ['a'], 'template': {}}");
    ok("PUT /_index_template/absent {'index_patterns': ['b']}");

    assertThat(ok("GET /_index_template/given").findValues("template")).containsExactly(json("{}"));
    assertThat(ok("GET /_index_template/absent").findValues("template")).isEmpty();
  }
}
