package dev.shardlab.rest;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.network.Address;
import dev.shardlab.network.Reply;
import dev.shardlab.network.Transport;
import dev.shardlab.operation.Bulk;
import dev.shardlab.operation.Operation;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.operation.RefreshPolicy;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.shard.Write;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each slow search here would take about a minute if nothing stopped it. */
class CancellationTest {
  private static final int SHARDS = 8;
  private static final String SLOW =
      "'double t = doc.n.value; for (int i = 0; i < 90000; i++) { t += Math.sin(t + i) } t'";
  private static final String SLOW_QUERY = "{'size': 0, 'aggs': {'a': {'sum': {'script': SLOW}}}}";
  private static final String SLOW_FETCH =
      "{'size': 10000, 'script_fields': {'a': {'script': SLOW}, 'b': {'script': SLOW}}}";
  private static final String SLOW_PIPELINE =
      "{'size': 0, 'aggs': {'a': {'histogram': {'field': 'n', 'interval': 0.2}, 'aggs': {'b': {'bucket_script': {'buckets_path': '_count', 'script': SLOW}}}}}}";

  /** Copies what crosses between nodes through Kryo, and shows the test the shards' answers. */
  private static final class Tapped implements Transport {
    private final Transport wire = new WireTransport();
    private final BlockingQueue<Object> answers = new LinkedBlockingQueue<>();

    @Override
    public <M> void send(int fromNode, Address<M> to, M message) {
      wire.send(fromNode, to, message);
      if (message instanceof Reply) {
        answers.add(message);
      }
    }
  }

  private final Tapped transport = new Tapped();

  @ParameterizedTest
  @CsvSource({"query, 0", "fetch, 8", "pipeline, 8"})
  void cancelledSearch_endsItsWorkOnEveryNode(String phase, int answersBefore) throws Exception {
    try (Cluster cluster = start(ClusterOptions.defaults().withNodes(3))) {
      CompletableFuture<Boolean> begun = new CompletableFuture<>();
      CompletableFuture<Boolean> cutShort = new CompletableFuture<>();
      transport.answers.clear();
      CompletableFuture<SearchResponse> response =
          cluster.submit(
              session -> {
                CompletableFuture<SearchResponse> running = search(slow(phase)).run(session);
                begun.complete(true);
                return running.whenComplete(
                    (value, error) ->
                        cutShort.complete(error != null || value.progress().timedOut()));
              });
      begun.join();
      for (int answer = 0; answer < answersBefore; answer++) {
        transport.answers.take();
      }

      Thread.sleep(100); // Lets the work begin.
      response.cancel(false);

      // An operation ends only once every shard has answered it.
      assertThat(cutShort.get(30, SECONDS)).isTrue();
      assertThat(cluster.execute(search("{}")).hits().total()).isEqualTo(10_000);
    }
  }

  @ParameterizedTest
  @CsvSource({"fetch", "pipeline"})
  void laterPhase_endsWithTheCoordinatorsPatience(String phase) {
    AtomicBoolean searching = new AtomicBoolean();
    AtomicLong seconds = new AtomicLong();
    // Once every shard has answered the query, each look at the clock takes 100 seconds.

    InstantSource time =
        () ->
            Instant.ofEpochSecond(
                transport.answers.size() < SHARDS || !searching.get() ? 0 : seconds.addAndGet(100));
    try (Cluster cluster =
        start(ClusterOptions.defaults().withClock(time.withZone(ZoneOffset.UTC)))) {
      transport.answers.clear();
      searching.set(true);
      assertThatThrownBy(() -> cluster.execute(search(slow(phase))))
          .isInstanceOfSatisfying(
              EngineException.class, error -> assertThat(error.status()).isEqualTo(504));
    }
  }

  @Test
  void count_thatRunsOutOfTime_fails() {
    AtomicBoolean hurrying = new AtomicBoolean();
    AtomicLong seconds = new AtomicLong();
    InstantSource time = () -> Instant.ofEpochSecond(hurrying.get() ? seconds.addAndGet(1000) : 0);
    try (Cluster cluster =
        start(ClusterOptions.defaults().withClock(time.withZone(ZoneOffset.UTC)))) {
      hurrying.set(true);

      RestResponse response = new RestApi(cluster).handle("GET", "/numbers/_count?q=n:>5", "");

      assertThat(response.status()).as(response.text()).isEqualTo(504);
      assertThat(response.text()).contains("all shards failed");
    }
  }

  @Test
  void cancelledWrite_isStillCarriedOut() {
    try (Cluster cluster = start(ClusterOptions.defaults())) {
      CompletableFuture<Boolean> written = new CompletableFuture<>();
      Bulk bulk = new Bulk(List.of(write(-1)), RefreshPolicy.IMMEDIATE);

      cluster
          .submit(session -> bulk.run(session).thenApply(response -> written.complete(true)))
          .cancel(false);

      written.join();
      assertThat(cluster.execute(search("{'track_total_hits': true}")).hits().total())
          .isEqualTo(10_001);
    }
  }

  private Cluster start(ClusterOptions options) {
    Cluster cluster = Cluster.start(options.withTransport(transport));
    cluster.createIndex(
        "numbers",
        Json.parse(
            "{\"settings\": {\"number_of_shards\": " + SHARDS + ", \"number_of_replicas\": 0}}"));
    for (int first = 0; first < 10_000; first += 500) {
      cluster.bulk(IntStream.range(first, first + 500).mapToObj(CancellationTest::write).toList());
    }
    cluster.refresh("numbers");
    return cluster;
  }

  private static Write write(int n) {
    return Write.index("numbers", null, null, Json.bytes(Json.object().put("n", n)));
  }

  private static String slow(String phase) {
    return Map.of("query", SLOW_QUERY, "fetch", SLOW_FETCH, "pipeline", SLOW_PIPELINE).get(phase);
  }

  private static Operation<SearchResponse> search(String body) {
    String script = body.contains("bucket_script") ? SLOW.replace("doc.n.value", "0") : SLOW;
    String json = body.replace("SLOW", script).replace('\'', '"');
    return new ParseSearch(Json.parse(json), Map.of(), false).over(SearchScope.of("numbers"));
  }
}
