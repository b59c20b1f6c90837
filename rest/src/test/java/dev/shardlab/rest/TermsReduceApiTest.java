package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Json;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.operation.Search;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.operation.Session;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.shard.ShardQuery;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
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

    SearchResponse response =
        cluster.execute(session -> search.run(writingAfterEachAnswer(session)));

    assertThat(((Result.Buckets) response.aggregations().get("a")).buckets().get(0).docCount())
        .isEqualTo(4);
    assertThat(count("*")).isEqualTo(16);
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

  /** The real session, but a shard gets one more z before the search hears its answer. */
  private Session writingAfterEachAnswer(Session session) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          Object result = method.invoke(session, arguments);
          if (arguments != null
              && arguments[arguments.length - 1] instanceof ShardQuery query
              && result instanceof CompletableFuture<?> answer) {
            String write = "POST /" + query.shard().index() + "/_doc?refresh {'k': 'z'}";
            return answer.whenComplete((value, error) -> ok(write));
          }
          return result;
        };
    return (Session)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Session.class}, handler);
  }
}
