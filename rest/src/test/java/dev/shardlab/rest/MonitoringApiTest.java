package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Base64;
import org.junit.jupiter.api.Test;

/** What test suites and tools ask about the cluster itself. */
class MonitoringApiTest extends RestFixture {
  @Test
  void catColumnsInBrackets_showOnlyWhenNamed() {
    ok("PUT /books");
    long created = ok("GET /books/_settings").at("/books/settings/index/creation_date").asLong();

    assertThat(ok("GET /_cat/indices?format=json").get(0).has("creation.date")).isFalse();
    assertThat(ok("GET /_cat/indices?format=json&h=*").at("/0/creation.date").asLong())
        .isEqualTo(created);
    assertThat(Instant.parse(send("GET /_cat/indices?h=cds").text().strip()))
        .isEqualTo(Instant.ofEpochMilli(created));
  }

  @Test
  void catNodes_nameTheMasterAsTheEngineDoes() {
    assertThat(ok("GET /_cat/nodes?format=json").at("/0/master").asText()).isEqualTo("*");
    assertThat(send("GET /_cat/master?h=node").text()).isEqualTo("node-0\n");
    switchTo(Engine.OS2);
    assertThat(ok("GET /_cat/nodes?format=json").at("/0/cluster_manager").asText()).isEqualTo("*");
    assertThat(ok("GET /_cat/nodes?format=json&h=pid").at("/0/pid").asLong())
        .isEqualTo(ProcessHandle.current().pid());
  }

  @Test
  void catAllocationAndRecovery_listEachCopy() {
    ok("PUT /books {'settings': {'number_of_replicas': 2}}");
    ok("GET /_cluster/health?wait_for_active_shards=2");

    assertThat(send("GET /_cat/allocation?h=shards,node").text())
        .isEqualTo("1 node-0\n1 node-1\n1 UNASSIGNED\n");
    assertThat(send("GET /_cat/recovery?h=type,stage").text())
        .isEqualTo("empty_store done\npeer        done\n");
    assertThat(send("GET /_cat/recovery?active_only").text()).isEmpty();
  }

  @Test
  void pointInTime_showsItsOwnSegments_andGoesWithItsIndex() {
    switchTo(Engine.OS2);
    load("books", 1, 3);
    ok("POST /books/_search/point_in_time?keep_alive=1h");
    ok("PUT /books/_doc/later?refresh {'n': 9}");

    assertThat(send("GET /_cat/pit_segments/_all?h=docs.count").text()).isEqualTo("3\n");
    assertThat(send("GET /_cat/segments?h=docs.count").text()).isEqualTo("3\n1\n");
    ok("DELETE /books");
    assertAnswer("GET /_search/point_in_time/_all", "{'pits': []}");
  }

  @Test
  void nodeStats_giveTheChosenPartsOfTheChosenNodes() {
    JsonNode nodes = ok("GET /_nodes/node-1/stats/jvm,fs").path("nodes");

    assertThat(nodes.fieldNames()).toIterable().containsExactly("node-1");
    assertThat(nodes.path("node-1").fieldNames())
        .toIterable()
        .contains("jvm", "fs")
        .doesNotContain("indices", "os");
    assertThat(nodes.at("/node-1/jvm/mem/heap_max_in_bytes").asLong())
        .isEqualTo(Runtime.getRuntime().maxMemory());
    assertThat(ok("GET /_nodes/_local").path("nodes").fieldNames())
        .toIterable()
        .containsExactly("node-0");
    assertRefused("GET /_nodes/stats/thread_pool", 400, "illegal_argument");
    assertRefused("GET /_nodes/hot_threads", 400, "illegal_argument");
  }

  @Test
  void clusterStats_countDocumentsOnce() {
    load("books", 2, 5);
    JsonNode stats = ok("GET /_cluster/stats");

    assertThat(stats.at("/indices/docs/count").asInt()).isEqualTo(5);
    assertThat(stats.at("/indices/shards/primaries").asInt()).isEqualTo(2);
    assertThat(stats.at("/indices/mappings/field_types").findValuesAsText("name"))
        .containsExactly("date", "keyword", "long");
    assertThat(stats.at("/nodes/count/total").asInt()).isEqualTo(2);
  }

  @Test
  void clusterSettings_tellAMistakeFromAMissingFeature_andListTheirDefaults() {
    assertThat(send("PUT /_cluster/settings {'transient': {'nonsense': 1}}").text())
        .contains("transient setting [nonsense], not recognized");
    assertThat(
            send("PUT /_cluster/settings {'persistent': {'search.low_level_cancellation': false}}")
                .text())
        .contains("not supported by Shardlab");

    String defaults = "GET /_cluster/settings?include_defaults&flat_settings";
    assertThat(ok(defaults).at("/defaults/search.max_buckets").asInt()).isEqualTo(65_535);
    ok("PUT /_cluster/settings {'transient': {'search.max_buckets': 7}}");
    assertThat(ok(defaults).path("defaults").has("search.max_buckets")).isFalse();
  }

  @Test
  void scrollIdOfARealEngine_namesNoScroll() {
    String id =
        Base64.getUrlEncoder()
            .encodeToString("\rqueryAndFetch\1 and a node".getBytes(StandardCharsets.UTF_8));
    RestResponse response = send("DELETE /_search/scroll {'scroll_id': '" + id + "'}");

    assertThat(response.status()).isEqualTo(404);
    assertThat(response.json()).isEqualTo(json("{'succeeded': true, 'num_freed': 0}"));
  }

  @Test
  void listOfTasks_hasTheListingItself() {
    assertThat(ok("GET /_tasks").findValuesAsText("action"))
        .containsExactly("cluster:monitor/tasks/lists");
    assertAnswer("GET /_tasks?actions=*reindex", "{'nodes': {}}");
  }

  @Test
  void emptyIndex_hasASize() {
    ok("PUT /books");
    assertThat(send("GET /_cat/indices?h=pri.store.size").text()).isEqualTo("208b\n");
  }
}
