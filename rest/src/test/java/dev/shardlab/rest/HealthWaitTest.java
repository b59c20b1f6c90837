package dev.shardlab.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.coordinator.Coordinator;
import dev.shardlab.http.HttpEndpoint;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.network.Address;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Transport;
import dev.shardlab.node.Node;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Calls that wait for green, while a replica cannot be built. */
@Tag("limits")
class HealthWaitTest {
  private static final int HANG_MILLIS = 30_000;

  private final CompletableFuture<Boolean> replicating = new CompletableFuture<>();
  private Cluster cluster;
  private RestApi api;

  @BeforeEach
  void startToBuildAReplica() {
    Transport holdsReplication =
        new Transport() {
          @Override
          public <M> void send(int fromNode, Address<M> to, M message) {
            if (message instanceof Node.Deliver deliver && deliver.replyTo() == null) {
              var unused = replicating.thenRun(() -> to.actor().tell(message));
            } else {
              to.actor().tell(message);
            }
          }
        };
    cluster = Cluster.start(ClusterOptions.defaults().withNodes(2).withTransport(holdsReplication));
    api = new RestApi(cluster);
    api.handle("PUT", "/books", "{\"settings\": {\"number_of_replicas\": 0}}");
    api.handle("PUT", "/books/_doc/1", "{}");
    api.handle("PUT", "/books/_settings", "{\"number_of_replicas\": 1}");
  }

  @AfterEach
  void stop() {
    cluster.close();
  }

  @Test
  void waitingCalls_holdNobodyUp_andEndWithTheChange() throws IOException {
    List<Socket> waiting = new ArrayList<>();
    try (HttpEndpoint endpoint = HttpEndpoint.start(api, 0)) {
      while (waiting.size() < 2 * Coordinator.MAX_RUNNING) {
        waiting.add(get(endpoint, "/_cluster/health?wait_for_status=green&timeout=1h"));
      }

      for (int search = 0; search < 20; search++) {
        assertThat(status(get(endpoint, "/books/_search"))).isEqualTo("200");
      }

      replicating.complete(true);
      for (Socket socket : waiting) {
        assertThat(status(socket)).isEqualTo("200");
      }
    } finally {
      IOUtils.close(waiting);
    }
  }

  @Test
  void waitForAnIndex_lastsUntilItIsCreated() throws IOException {
    try (HttpEndpoint endpoint = HttpEndpoint.start(api, 0)) {
      Socket waiting = get(endpoint, "/_cluster/health/later?timeout=1h");
      assertThat(status(get(endpoint, "/_cluster/health/later?timeout=100ms"))).isEqualTo("408");
      api.handle("PUT", "/later", "");
      assertThat(status(waiting)).isEqualTo("200");
    }
  }

  @Test
  void wait_endsWithItsTimeout() {
    RestResponse response =
        api.handle("GET", "/_cluster/health?wait_for_status=green&timeout=20ms", "");

    assertThat(response.status()).isEqualTo(408);
    assertThat(response.json().path("initializing_shards").asInt()).isOne();
  }

  @Test
  void waits_areBounded_andEndWhenTheirClientsHaveGone() {
    List<CompletableFuture<ClusterState>> ends = new ArrayList<>();
    List<CompletableFuture<ClusterState>> waits = new ArrayList<>();
    while (waits.size() <= Coordinator.MAX_AWAITING_STATE) {
      CompletableFuture<ClusterState> end = new CompletableFuture<>();
      ends.add(end);
      waits.add(
          cluster.submit(
              session ->
                  session
                      .awaitState(state -> false, Duration.ofHours(1))
                      .whenComplete((state, error) -> end.complete(state))));
    }

    assertThat(
            CompletableFuture.anyOf(waits.toArray(CompletableFuture<?>[]::new))
                .handle((state, error) -> Failure.of(error).status()))
        .succeedsWithin(Duration.ofMillis(HANG_MILLIS))
        .isEqualTo(429);
    waits.forEach(wait -> wait.cancel(false));
    assertThat(CompletableFuture.allOf(ends.toArray(CompletableFuture<?>[]::new)))
        .succeedsWithin(Duration.ofMillis(HANG_MILLIS));
  }

  private static Socket get(HttpEndpoint endpoint, String target) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), endpoint.port());
    socket.setSoTimeout(HANG_MILLIS);
    socket.getOutputStream().write(("GET " + target + " HTTP/1.1\r\n\r\n").getBytes(UTF_8));
    return socket;
  }

  private static String status(Socket socket) throws IOException {
    try (socket) {
      return new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9);
    }
  }
}
