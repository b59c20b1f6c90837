package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.network.Defects;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * A fresh cluster of two nodes for each test. Requests are lines, with single quotes for double.
 */
public abstract class RestFixture {
  private static final Logger DEFECT_LOG = Logger.getLogger(Defects.LOGGER);

  protected Cluster cluster;
  protected RestApi api;

  protected final List<Throwable> defects = new CopyOnWriteArrayList<>();

  @BeforeEach
  void startCluster() {
    DEFECT_LOG.setFilter(logged -> !defects.add(logged.getThrown()));
    cluster = Cluster.start(ClusterOptions.defaults().withNodes(2));
    api = new RestApi(cluster);
  }

  @AfterEach
  void stopCluster() {
    cluster.close();
    DEFECT_LOG.setFilter(null);
    assertThat(defects).isEmpty();
  }

  public static JsonNode json(String singleQuoted) {
    return Json.parse(singleQuoted.replace('\'', '"'));
  }

  protected void switchTo(Engine engine) {
    restart(ClusterOptions.defaults().withEngine(engine));
  }

  protected void restart(ClusterOptions options) {
    cluster.close();
    cluster = Cluster.start(options);
    api = new RestApi(cluster);
  }

  protected RestResponse send(String line) {
    String[] parts = line.replace('\'', '"').split(" ", 3);
    return api.handle(parts[0], parts[1], parts.length > 2 ? parts[2] : "");
  }

  /** Sends a request that must succeed. */
  protected JsonNode ok(String line) {
    RestResponse response = send(line);
    assertThat(response.status()).as(response.text()).isBetween(200, 201);
    return response.json();
  }

  protected void assertAnswer(String line, String expected) {
    assertThat(ok(line)).isEqualTo(json(expected));
  }

  protected void assertRefused(String line, int status, String rootCause) {
    RestResponse response = send(line);
    assertThat(response.status()).as(response.text()).isEqualTo(status);
    assertThat(response.json().at("/error/root_cause/0/type").asText())
        .isEqualTo(rootCause + "_exception");
  }

  /** Documents 0, 1, 2 and so on, each with its number in {@code n} and one of three kinds. */
  protected void load(String index, int shards, int count) {
    ok(
        "PUT /"
            + index
            + " {'settings': {'number_of_shards': "
            + shards
            + ", 'refresh_interval': -1}, 'mappings': {'properties': {'kind': {'type': 'keyword'}}}}");
    String item = "{'index': {'_id': '%1$d'}}\n{'n': %1$d, 'kind': 'k%2$d', 'at': '2024-01-01'}\n";
    ok(
        "POST /"
            + index
            + "/_bulk?refresh "
            + IntStream.range(0, count)
                .mapToObj(n -> item.formatted(n, n % 3))
                .collect(Collectors.joining()));
  }

  protected long count(String indices) {
    return ok("GET /" + indices + "/_count").path("count").asLong();
  }
}
