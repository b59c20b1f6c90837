package dev.shardlab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.rest.RestApi;
import dev.shardlab.rest.RestResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Measures an index of our own cluster, through a gateway that listens in and can misbehave. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RemoteIndexTest {
  private static final String SEARCH =
      """
      {"aggs": {"top": {"terms": {"field": "shop.keyword", "size": 3, "shard_size": 3},
        "aggs": {"items": {"nested": {"path": "items"}, "aggs": {"sum": {"sum": {"field": "items.price"}}}}}}}}
      """;
  private static final Map<String, String> LOGIN =
      Map.of("SHARDLAB_USER", "ann", "SHARDLAB_PASSWORD", "s3cr/t@x");

  private record Heard(String request, String body, String authorization) {}

  private final Cluster cluster = Cluster.start(ClusterOptions.defaults().withEngine(Engine.OS2));
  private final RestApi api = new RestApi(cluster);
  private final List<Heard> heard = new CopyOnWriteArrayList<>();
  private HttpServer gateway;
  private volatile int forcedStatus;
  private volatile UnaryOperator<String> tampering;

  @BeforeAll
  void start() throws IOException {
    send(
        "PUT",
        "/orders",
        """
        {'settings': {'number_of_shards': 5, 'number_of_routing_shards': 15, 'max_result_window': 70},
         'mappings': {'properties': {'items': {'type': 'nested'}}}}""");
    String order =
        "{'index': {%s}}\n{'shop': 's%d', 'note': 'private', 'items': [{'price': %d}, {'gift': true}]}\n";
    send(
        "POST",
        "/orders/_bulk?refresh",
        IntStream.range(0, 200)
            .mapToObj(
                n -> order.formatted(n % 4 == 0 ? "'routing': 'r" + n + "'" : "", n * n % 41, n))
            .collect(Collectors.joining()));
    send(
        "PUT",
        "/orders-hidden",
        "{'mappings': {'_source': {'excludes': ['sh*']}, 'properties': {'shop': {'type': 'keyword'}}}}");
    gateway = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    gateway.createContext("/es/", this::relay);
    gateway.start();
  }

  @BeforeEach
  void behave() {
    heard.clear();
    forcedStatus = 0;
    tampering = UnaryOperator.identity();
  }

  @AfterAll
  void stop() {
    gateway.stop(0);
    cluster.close();
  }

  @Test
  void theCopy_hasTheClustersEngineAndLayout_andSoItsMistakes() {
    JsonNode result = measure("", "orders --format json", Map.of()).json();

    assertThat(result.path("engine").asText()).isEqualTo("os2");
    assertThat(result.path("shards").asInt()).isEqualTo(5);
    assertThat(result.at("/data/documents").asInt()).isEqualTo(200);
    assertThat(result.path("right").asBoolean()).isFalse();
    assertThat(result.at("/prediction/matches").asBoolean()).isTrue();
    assertThat(result.at("/prediction/values").asInt()).isEqualTo(18);
  }

  @Test
  void theCluster_isOnlyRead_andOnlyForTheFieldsNeeded() {
    measure("", "orders", Map.of());

    assertThat(heard.stream().map(one -> one.request().replaceFirst("\\?.*", "")).distinct())
        .containsExactlyInAnyOrder(
            "GET /",
            "GET /orders",
            "GET /_cluster/state/metadata/orders",
            "POST /orders/_search",
            "POST /_search/scroll",
            "DELETE /_search/scroll");
    assertThat(heard)
        .anyMatch(one -> one.body().contains("\"_source\":[\"_doc_count\",\"items\",\"shop\"]"));
    assertThat(api.handle("DELETE", "/_search/scroll/_all", "").json().path("num_freed").asInt())
        .isZero();
  }

  @Test
  void anotherAnswer_isShownBesideThePrediction() {
    tampering =
        body -> body.replaceFirst("\"sum_other_doc_count\":\\d+", "\"sum_other_doc_count\":7777");

    assertThat(measure("", "orders", Map.of()).out())
        .contains("differs from this prediction in 1 of 18 values")
        .containsPattern("aggregations.top.sum_other_doc_count +\\d+ +7777");
  }

  @Test
  void anotherShardCount_isAWhatIf_withNothingToCheck() {
    JsonNode result = measure("", "orders --shards 1 --format json", Map.of()).json();

    assertThat(result.path("right").asBoolean()).isTrue();
    assertThat(result.has("prediction")).isFalse();
  }

  @Test
  void credentials_goWithEveryRequest_andIntoNoOutput() {
    for (Invocation run :
        List.of(measure("", "orders", LOGIN), measure("ann:s3cr/t@x@", "orders", Map.of()))) {
      assertThat(run.out() + run.err())
          .contains("/es/orders: 200 documents")
          .doesNotContain("s3cr", "ann:");
    }
    assertThat(heard).extracting(Heard::authorization).containsOnly("Basic YW5uOnMzY3IvdEB4");

    heard.clear();
    measure("", "orders", Map.of("SHARDLAB_API_KEY", "id:key"));
    assertThat(heard).extracting(Heard::authorization).containsOnly("ApiKey aWQ6a2V5");
  }

  @ParameterizedTest
  @CsvSource({
    "401, does not accept these credentials",
    "403, cannot read the index (HTTP 403)",
    "500, (HTTP 500): Basic *** is ***",
    "302, '/es/elsewhere, which is not followed'"
  })
  void aRefusal_isExplained_withoutTheSecretThatItRepeats(int status, String message) {
    forcedStatus = status;

    Invocation run = measure("", "orders", LOGIN);

    run.assertRefused("http://127.0.0.1:");
    assertThat(run.err()).contains(message).doesNotContain("s3cr", "YW5u");
    assertThat(heard).noneMatch(one -> one.request().contains("elsewhere"));
  }

  @ParameterizedTest
  @CsvSource({
    "absent, no such index [absent]",
    "orders*, this names 2 indices",
    "orders-hidden, [shop] cannot be read",
    "orders?api_key=s3cr, must end with one index",
    "_all, must end with one index",
    "orders --type shop=long, has its own mapping",
    "orders http://ann:s3cr@127.0.0.1/x, unexpected argument [http://127.0.0.1/x]",
    "orders ann:s3cr@127.0.0.1/x, unexpected argument [127.0.0.1/x]",
    "orders --nodes http://ann:s3cr@127.0.0.1/x, --nodes"
  })
  void whatCannotBeMeasured_isRefused(String arguments, String message) {
    Invocation run = measure("ann:s3cr@", arguments, Map.of());

    run.assertRefused("");
    assertThat(run.err()).contains(message).doesNotContain("s3cr");
  }

  @ParameterizedTest
  @CsvSource({"7172899, es7", "8536000, es8", "136407927, os2", "137267827, os3"})
  void aClusterThatHidesItsVersion_isKnownByItsIndex(String created, String engine) {
    tampering =
        body ->
            body.replace("\"number\":", "\"hidden\":")
                .replaceFirst("\"created\":\"\\d+", "\"created\":\"" + created);

    assertThat(measure("", "orders --format json", Map.of()).json().path("engine").asText())
        .isEqualTo(engine);
  }

  @Test
  void aScrollThatLosesAShard_isRefused() {
    tampering = body -> body.replace("\"successful\":5", "\"successful\":4");

    assertThat(measure("", "orders", Map.of()).err()).contains("only part of the documents");
  }

  private Invocation measure(String login, String rest, Map<String, String> environment) {
    String url = "http://%s127.0.0.1:%d/es/".formatted(login, gateway.getAddress().getPort());
    return Invocation.of(Path.of("target"), SEARCH, "measure --query - " + url + rest, environment);
  }

  private void send(String method, String target, String body) {
    RestResponse response = api.handle(method, target, body.replace('\'', '"'));
    assertThat(response.status()).as(response.text()).isEqualTo(200);
  }

  private void relay(HttpExchange exchange) throws IOException {
    String target = exchange.getRequestURI().toString().substring("/es".length());
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    String authorization = exchange.getRequestHeaders().getFirst("Authorization");
    heard.add(new Heard(exchange.getRequestMethod() + " " + target, body, authorization));
    RestResponse response = api.handle(exchange.getRequestMethod(), target, body);
    String answer =
        forcedStatus == 0
            ? tampering.apply(response.text())
            : "{\"error\": {\"reason\": \"" + authorization + " is s3cr/t@x\"}}";
    exchange.getResponseHeaders().set("Location", "/es/elsewhere?token=s3cr");
    exchange.sendResponseHeaders(forcedStatus == 0 ? response.status() : forcedStatus, 0);
    exchange.getResponseBody().write(answer.getBytes(UTF_8));
    exchange.close();
  }
}
