package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Json;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.operation.RoundListener;
import dev.shardlab.operation.Search;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.search.TermsReduce;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TermsReduceApiTest extends RestFixture {
  private static final String TOP_ONE =
      " {'aggs': {'a': {'terms': {'field': 'k.keyword', 'size': 1, 'shard_size': 1}}}}";

  /** The true winner, z, is second on both shards. */
  @BeforeEach
  void load() {
    Map.of("left", "aaazz", "right", "bbbzz")
        .forEach(
            (index, letters) ->
                letters
                    .chars()
                    .forEach(
                        letter ->
                            ok("POST /%s/_doc?refresh {'k': '%c'}".formatted(index, letter))));
  }

  @Test
  void theParameter_optsIn_andHitsStillCome() {
    assertThat(ok("GET /_search" + TOP_ONE).at("/aggregations/a/buckets/0/key").asText())
        .isEqualTo("a");

    JsonNode exact = ok("GET /_search?terms_reduce=exact&size=2" + TOP_ONE);

    assertThat(exact.at("/aggregations/a").toString())
        .isEqualTo(
            "{'doc_count_error_upper_bound':0,'sum_other_doc_count':6,'buckets':[{'key':'z','doc_count':4}]}"
                .replace('\'', '"'));
    assertThat(exact.at("/hits/hits").findValues("_source")).hasSize(2);
  }

  @Test
  void everyRound_readsTheSnapshotsOfTheFirst() {
    SearchRequest request =
        cluster.execute(
            new ParseSearch(Json.parse(TOP_ONE.replace('\'', '"')), Map.of("size", "0"), false));
    Search search = new Search(SearchScope.of("*").reducing(TermsReduce.EXACT), request);
    RoundListener writer =
        (sent, results) ->
            CompletableFuture.runAsync(() -> ok("POST /left/_doc?refresh {'k': 'z'}")).join();

    SearchResponse response = cluster.execute(session -> search.run(session, writer));

    assertThat(((Result.Buckets) response.aggregations().get("a")).buckets().get(0).docCount())
        .isEqualTo(4);
    assertThat(count("*")).isEqualTo(13);
  }

  @Test
  void aFailedShard_failsTheSearch() {
    ok(
        "PUT /text {'mappings': {'properties': {'k': {'properties': {'keyword': {'type': 'text'}}}}}}");

    assertThat(ok("GET /_search" + TOP_ONE).at("/_shards/failed").asInt()).isOne();
    assertRefused("GET /_search?terms_reduce=exact" + TOP_ONE, 400, "illegal_argument");
  }

  @Test
  void anUnknownWay_andAScroll_areRefused() {
    assertThat(send("GET /_search?terms_reduce=best" + TOP_ONE).text())
        .contains("[stock, refine, exact]");
    assertThat(send("GET /_search?terms_reduce=exact&scroll=1m" + TOP_ONE).text())
        .contains("[terms_reduce] in a scroll");
  }
}
