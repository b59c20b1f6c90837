package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.operation.SearchErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Requests on real threads, while the shards that they need come and go. */
class IndexChurnTest extends RestFixture {
  private static final int ROUNDS = Integer.getInteger("churn.rounds", 150);
  private static final int DOCUMENTS = 30;

  /** A lost call would wait for five minutes. */
  private static final int HANG_SECONDS = 60;

  private static final String SEARCH = "GET /books/_search?timeout=1m&size=100";
  private static final String REFRESH = "POST /books/_refresh";
  private static final String REWRITE =
      "POST /books/_update_by_query?scroll_size=10 {'script': {'source': 'ctx.op = params.op', 'params': {'op': 'noop'}}}";

  @Test
  void requestsEnd_whileTheirIndexIsDeletedAndCreatedAgain() throws Exception {
    restart(1);
    IntConsumer recreate =
        round -> {
          ok("DELETE /books?ignore_unavailable");
          load("books", 3, DOCUMENTS);
        };

    churn(
        recreate,
        List.of(
            () -> assertWholeOrNotFound(SEARCH),
            () -> assertWholeOrNotFound(SEARCH),
            () -> assertWholeOrNotFound("GET /books/_count"),
            () -> {
              assertWholeOrNotFound("GET /books/_search?scroll=1m&sort=_doc");
              ok("DELETE /_search/scroll/_all");
            },
            () ->
                List.of("GET /books/_doc/1", REFRESH, REWRITE, "GET /books/_stats")
                    .forEach(this::assertWholeOrNotFound)));
  }

  @Test
  void answersAreWhole_whileReplicasAreAddedAndDropped() throws Exception {
    restart(3);
    load("books", 3, DOCUMENTS);
    IntConsumer flip =
        round -> {
          ok("PUT /books/_settings {'number_of_replicas': " + 2 * (round % 2) + "}");
          if (round % 3 > 0) { // Otherwise the copies are dropped while they are being built.
            ok("GET /_cluster/health?wait_for_status=green");
          }
        };

    churn(
        flip,
        List.of(
            () -> assertThat(whole(SEARCH).at("/hits/hits")).hasSize(DOCUMENTS),
            () -> assertThat(whole("GET /books/_count").path("count").asInt()).isEqualTo(DOCUMENTS),
            () -> assertThat(scrollThrough()).hasSize(DOCUMENTS).doesNotHaveDuplicates(),
            () -> assertThat(ok(REWRITE).path("noops").asInt()).isEqualTo(DOCUMENTS),
            () -> {
              whole("PUT /books/_doc/1 {'n': 1}");
              whole(REFRESH);
              ok("GET /books/_doc/1");
            }));
  }

  private void restart(int nodes) {
    cluster.close();
    cluster = Cluster.start(ClusterOptions.defaults().withNodes(nodes));
    api = new RestApi(cluster);
  }

  /** Each client repeats its request on a thread of its own, until the changes are done. */
  private static void churn(IntConsumer change, List<Runnable> clients) throws Exception {
    CompletableFuture<Void> changes = onThread(() -> IntStream.range(0, ROUNDS).forEach(change));
    List<CompletableFuture<Void>> running = new ArrayList<>();
    for (Runnable client : clients) {
      running.add(
          onThread(
              () -> {
                do {
                  client.run();
                } while (!changes.isDone());
              }));
    }
    changes.get(HANG_SECONDS + ROUNDS / 10, TimeUnit.SECONDS);
    for (CompletableFuture<Void> client : running) {
      client.get(HANG_SECONDS, TimeUnit.SECONDS);
    }
  }

  private static CompletableFuture<Void> onThread(Runnable work) {
    return CompletableFuture.runAsync(work, task -> new Thread(task).start());
  }

  /** Whatever is missing from the answer, the deletion must be named as the reason. */
  private void assertWholeOrNotFound(String request) {
    RestResponse response = send(request);
    assertThat(response.status()).as(response.text()).isIn(200, 404);
    assertThat(response.json().path("timed_out").asBoolean()).isFalse();
    assertThat(response.json().findValuesAsText("type"))
        .isSubsetOf(
            "index_not_found_exception", "search_context_missing_exception", SearchErrors.TYPE);
  }

  private JsonNode whole(String request) {
    JsonNode answer = ok(request);
    assertThat(answer.at("/_shards/failed").asInt(-1)).as(answer.toString()).isZero();
    return answer;
  }

  private List<String> scrollThrough() {
    List<String> ids = new ArrayList<>();
    JsonNode page = whole("GET /books/_search?scroll=1m&size=7&sort=n");
    String id = page.path("_scroll_id").asText();
    while (!page.at("/hits/hits").isEmpty()) {
      ids.addAll(page.findValuesAsText("_id"));
      page = whole("GET /_search/scroll/" + id);
    }
    ok("DELETE /_search/scroll/" + id);
    return ids;
  }
}
