package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.script.StoredScripts;
import dev.shardlab.shard.Write;
import org.junit.jupiter.api.Test;

class CacheApiTest extends RestFixture {
  private static final String COUNT_KINDS =
      "GET /events/_search {'size': 0, 'aggs': {'k': {'terms': {'field': 'kind'}}}}";

  @Test
  void everyMiss_hasAReason_whileStatsCountOnlyThoseThatTheEnginesDo() {
    load("events", 1, 10);
    ok("PUT /events/_settings {'number_of_replicas': 0}");
    ok(COUNT_KINDS);
    ok(COUNT_KINDS);
    ok("GET /events/_search {'size': 1}");
    ok("GET /events/_search {'size': 0, 'query': {'script': {'script': 'Math.random() < 2'}}}");
    ok("PUT /events/_mapping {'properties': {'other': {'type': 'long'}}}");
    ok(COUNT_KINDS);

    assertAnswer(
        "GET /events/_shardlab/cache?filter_path=indices.events.request_cache",
        """
        {'indices': {'events': {'request_cache': {'lookups': 5, 'hits': 1, 'hit_rate': 0.2, 'best_hit_rate': 0.2,
          'misses': {'asks_for_hits': 1, 'random_script': 1, 'first_sight': 1, 'mapping_changed': 1}}}}}""");
    assertThat(ok("GET /events/_stats").at("/_all/total/request_cache/miss_count").asInt())
        .isEqualTo(2);
  }

  @Test
  void preparedRequest_isCheckedButNotSent() {
    PreparedRequest.Writes writes =
        (PreparedRequest.Writes) api.prepare("DELETE", "/events/_doc/7", "", StoredScripts.NONE);
    assertThat(writes.bulk().writes())
        .singleElement()
        .extracting(Write::action)
        .isEqualTo(Write.Action.DELETE);
    assertThat(api.prepare("POST", "/events/_msearch", "{}\n{}\n{}\n{}\n", StoredScripts.NONE))
        .isInstanceOfSatisfying(
            PreparedRequest.Searches.class, searches -> assertThat(searches.all()).hasSize(2));

    assertThatThrownBy(
            () -> api.prepare("POST", "/events/_search", "{\"sise\": 0}", StoredScripts.NONE))
        .hasMessageContaining("sise");
    assertThatThrownBy(() -> api.prepare("DELETE", "/events", "", StoredScripts.NONE))
        .hasMessageContaining("can be scheduled");
  }
}
