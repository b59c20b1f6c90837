package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Measures indices of our own cluster over HTTP, through a gateway that listens in. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RemoteIndexTest {
  private static final String SEARCH =
      """
      {"aggs": {"top": {"terms": {"field": "shop.keyword", "size": 3, "shard_size": 3},
        "aggs": {"items": {"nested": {"path": "items"}, "aggs": {"sum": {"sum": {"field": "items.price"}}}}}}}}
      """;
  private static final Map<String, String> LOGIN =
      Map.of("SHARDLAB_USER", "ann", "SHARDLAB_PASSWORD", "s3cr/t@x");

  private final Cluster cluster = Cluster.start(ClusterOptions.defaults().withEngine(Engine.OS2));
  private final Gateway gateway = new Gateway(cluster);

  @BeforeAll
  void fill() {
    String order =
        "{'index': {%s}}\n{'shop': 's%d', 'n': %d, 'note': 'private', 'items': [{'price': %3$d}, {'gift': true}]}\n";
    String orders =
        IntStream.range(0, 200)
            .mapToObj(
                n -> order.formatted(n % 4 == 0 ? "'routing': 'r" + n + "'" : "", n * n % 41, n))
            .collect(Collectors.joining());
    String items = "'properties': {'items': {'type': 'nested'}}";
    Map.of(
            "orders",
                "{'settings': {'number_of_shards': 5, 'number_of_routing_shards': 15, 'max_result_window': 70}, 'mappings': {"
                    + items
                    + "}}",
            "orders-hidden",
                "{'settings': {'number_of_shards': 2}, 'mappings': {'_source': {'excludes': ['sh*']}, "
                    + items
                    + "}}",
            "orders-later", "{'settings': {'number_of_shards': 3}, 'mappings': {" + items + "}}")
        .forEach(
            (index, definition) -> {
              gateway.send("PUT", "/" + index, definition);
              gateway.send("POST", "/" + index + "/_bulk?refresh", orders);
            });
    gateway.send("PUT", "/orders/_alias/early", "{'filter': {'range': {'n': {'lt': 50}}}}");
  }

  @BeforeEach
  void behave() {
    gateway.behave((request, own) -> own.get());
  }

  @AfterAll
  void stop() {
    gateway.close();
    cluster.close();
  }

  @ParameterizedTest
  @CsvSource({
    "orders, 200, 5",
    "orders*, 600, 10",
    "'orders,orders-later', 400, 8",
    "early, 50, 5",
    "orders-hidden, 200, 2"
  })
  void anyTarget_isMeasuredInPlace_withNoDocumentFetched(String target, int documents, int shards) {
    JsonNode result = measure("", target + " --format json", Map.of()).json();

    assertThat(result.path("engine").asText()).isEqualTo("os2");
    assertThat(result.path("shards").asInt()).isEqualTo(shards);
    assertThat(result.at("/data/documents").asInt()).isEqualTo(documents);
    JsonNode all =
        gateway.send(
            "POST",
            "/" + target + "/_search",
            "{'size': 0, 'aggs': {'t': {'terms': {'field': 'shop.keyword', 'size': 99}}}}");
    Map<String, Integer> counts =
        all.at("/aggregations/t/buckets")
            .valueStream()
            .collect(
                Collectors.toMap(
                    bucket -> bucket.path("key").asText(),
                    bucket -> bucket.path("doc_count").asInt()));
    assertThat(result.at("/aggregations/top/buckets"))
        .hasSize(3)
        .allMatch(row -> row.get("true").asInt() == counts.get(row.get("key").asText()));
    assertThat(result.at("/cost/documents").asInt(-1)).isZero();
    assertThat(gateway.heard().stream().filter(Gateway.Heard::isSearch))
        .hasSize(result.at("/cost/searches").asInt())
        .allMatch(
            search ->
                search.line().contains("request_cache=false")
                    && search.body().contains("\"timeout\":\"60000ms\"")
                    && search.body().contains("\"size\":0"));
  }

  @Test
  void aDerivedField_isNotSaidToBeMissing_thoughExistsFindsNone() {
    String search =
        """
  {"derived": {"d": {"type": "keyword", "script": "emit(doc['shop.keyword'].value)"}}, "aggs": {"top": {"terms": {"field": "d"}}}}""";

    Invocation run = run(search, "measure", "/orders");

    assertThat(run.out()).contains("Verdict: ", "Not looked for: ").doesNotContain("lack d");
  }

  @ParameterizedTest
  @CsvSource({"orders, 18", "'orders,orders-later', 18", "early, 18"})
  void aCopy_hasEachDocumentOnItsShard_andSoTheSameMistakes(String target, int values) {
    JsonNode inPlace = measure("", target + " --format json", Map.of()).json();
    Invocation copied = measure("", target + " --copy --format json", Map.of());

    assertThat(copied.err())
        .matches("Copying \\d+ documents with 2 fields, about \\d+ kB of heap.\\R");
    JsonNode result = Json.parse(copied.out());
    assertThat(result.at("/prediction/matches").asBoolean()).isTrue();
    assertThat(result.at("/prediction/values").asInt()).isEqualTo(values);
    assertThat(result.path("aggregations")).isEqualTo(inPlace.path("aggregations"));
  }

  @Test
  void aCopy_onlyReads_andOnlyWhatTheRequestNeeds() {
    String search = SEARCH.replaceFirst("\\{", "{\"query\": {\"range\": {\"n\": {\"lt\": 30}}}, ");

    JsonNode result = Json.parse(run(search, "measure", "orders --copy --format json").out());

    assertThat(result.at("/cost/documents").asInt()).isEqualTo(30);
    assertThat(gateway.heard())
        .allMatch(one -> one.line().matches("GET .*|(POST|DELETE) .*/_search.*"));
    assertThat(gateway.heard())
        .anyMatch(one -> one.body().contains("\"_source\":[\"_doc_count\",\"items\",\"shop\"]"));
    assertThat(gateway.send("DELETE", "/_search/scroll/_all", "").path("num_freed").asInt())
        .isZero();
  }

  @Test
  void aCopyThatAnswersOtherwise_isNotJudged() {
    gateway.behave(
        (request, own) ->
            own.get()
                .map(
                    body ->
                        body.replaceFirst(
                            "\"sum_other_doc_count\":\\d+", "\"sum_other_doc_count\":7777")));

    assertThat(measure("", "orders --copy", Map.of()).out())
        .contains(
            "Verdict: unchecked. The copy does not reproduce the cluster's answer: at aggregations.top.sum_other_doc_count")
        .containsPattern("aggregations.top.sum_other_doc_count +\\d+ +7777");
    assertThat(run(SEARCH, "advise", "orders --copy").err()).contains("does not reproduce");
  }

  @Test
  void whatNoAggregationSettles_isTakenFromASmallCopy() {
    String search =
        """
        {"query": {"range": {"n": {"lt": 20}}}, "aggs": {"odd": {"significant_terms": {"field": "shop.keyword", "min_doc_count": 1}}}}""";

    JsonNode result = Json.parse(run(search, "measure", "orders --format json").out());

    assertThat(result.at("/cost/documents").asInt()).isEqualTo(200);
    assertThat(result.path("verdict").asText()).isEqualTo("wrong");
  }

  @ParameterizedTest
  @CsvSource({
    "--shards 1, os2, 1",
    "--engine es8 --layout routing:shop.keyword --shards 1, es8, 1"
  })
  void anotherCluster_isImaginedFromACopy(String options, String engine, int shards) {
    JsonNode result = Json.parse(measure("", "orders --format json " + options, Map.of()).out());

    assertThat(result.path("right").asBoolean()).isTrue();
    assertThat(result.path("engine").asText()).isEqualTo(engine);
    assertThat(result.path("shards").asInt()).isEqualTo(shards);
  }

  @Test
  void whatShardlabDoesNotSupport_passesThrough() {
    // The gateway stands in for a plugin's query.
    gateway.behave(
        (request, own) ->
            request.body().contains("plugin_query")
                ? new Gateway.Reply(
                    200,
                    gateway
                        .send(
                            "POST",
                            "/orders/_search",
                            request
                                .body()
                                .replace("plugin_query", "match_all")
                                .replaceFirst(",\"pit\":\\{[^}]*}", ""))
                        .toString())
                : own.get());

    JsonNode result =
        run(
                SEARCH.replaceFirst("\\{", "{\"query\": {\"plugin_query\": {}}, "),
                "measure",
                "orders --format json")
            .json();

    assertThat(result.path("verdict").asText()).isEqualTo("wrong");
  }

  @Test
  void now_isTheSameInEverySearch() {
    gateway.send("POST", "/clock/_doc?refresh", "{'at': '2020-01-01', 'n': 1}");
    run(
        "{\"query\": {\"range\": {\"at\": {\"lt\": \"now-1s\"}}}, \"aggs\": {\"n\": {\"cardinality\": {\"field\": \"n\"}}}}",
        "measure",
        "clock");

    assertThat(
            gateway.heard().stream()
                .filter(one -> one.body().contains("\"range\""))
                .map(one -> Json.parse(one.body()).findValue("lt").asText())
                .toList())
        .hasSizeGreaterThan(1)
        .satisfies(
            times ->
                assertThat(Set.copyOf(times)).singleElement().asString().matches("\\d{4}-.*Z"));
  }

  @Test
  void aFieldOfTwoKinds_isNotCalledRight() {
    gateway.send("POST", "/mixed-1/_doc?refresh", "{'code': 7}");
    gateway.send("POST", "/mixed-2/_doc?refresh", "{'code': 7.5}");

    assertThat(
            run("{\"aggs\": {\"c\": {\"terms\": {\"field\": \"code\"}}}}", "measure", "mixed-*")
                .out())
        .contains("Verdict: unchecked.", "The indices map code as float and long");
  }

  @Test
  void verbose_showsEachRequest() {
    Invocation run = measure("", "orders --verbose", LOGIN);

    assertThat(run.err().lines().filter(line -> !line.startsWith(" ")))
        .hasSameSizeAs(gateway.heard());
    assertThat(run.err()).doesNotContain("s3cr");
  }

  @Test
  void credentials_goWithEveryRequest_andIntoNoOutput() {
    for (Invocation run :
        List.of(measure("", "orders", LOGIN), measure("ann:s3cr/t@x@", "orders", Map.of()))) {
      assertThat(run.out() + run.err())
          .contains("/es/orders: 200 documents")
          .doesNotContain("s3cr", "ann:");
    }
    assertThat(authorizations()).containsOnly("Basic YW5uOnMzY3IvdEB4");
    behave();
    measure("", "orders", Map.of("SHARDLAB_API_KEY", "id:key"));
    assertThat(authorizations()).containsOnly("ApiKey aWQ6a2V5");
  }

  @Test
  void awsKeys_signOnlyWhereAskedTo() {
    Map<String, String> keys =
        new HashMap<>(Map.of("AWS_ACCESS_KEY_ID", "AKID", "AWS_SECRET_ACCESS_KEY", "s3cr"));
    measure("", "orders", keys);
    assertThat(authorizations()).containsOnlyNulls();

    behave();
    keys.put("SHARDLAB_AWS_REGION", "eu-west-1");
    measure("", "orders*", keys);
    assertThat(authorizations())
        .isNotEmpty()
        .allMatch(
            header ->
                header.matches(
                    "AWS4-HMAC-SHA256 Credential=AKID/\\d{8}/eu-west-1/es/aws4_request, .*Signature=\\p{XDigit}{64}"));
  }

  @Test
  void aProxy_isTakenFromTheEnvironment() {
    String proxy = gateway.address().replace("/es/", "");

    Invocation run =
        Invocation.of(
            Path.of("target"),
            SEARCH,
            "measure --query - http://cluster.invalid/es/orders",
            Map.of("http_proxy", proxy));

    assertThat(run.out()).contains("Verdict: wrong");
  }

  @ParameterizedTest
  @CsvSource({
    "401, does not accept these credentials",
    "403, refused a search (HTTP 403)",
    "500, (HTTP 500): Basic *** is ***",
    "302, '/es/elsewhere, which is not followed'"
  })
  void aRefusal_isExplained_withoutTheSecretThatItRepeats(int status, String message) {
    gateway.behave(
        (request, own) ->
            Gateway.Reply.error(
                status, request.headers().getFirst("Authorization") + " is s3cr/t@x"));

    Invocation run = measure("", "orders", LOGIN);

    run.assertRefused("http://127.0.0.1:");
    assertThat(run.err()).contains(message).doesNotContain("s3cr", "YW5u");
    assertThat(gateway.heard()).noneMatch(one -> one.line().contains("elsewhere"));
  }

  @ParameterizedTest
  @CsvSource({
    "absent, no such index [absent]",
    "absent*, no index has this name",
    "orders-hidden --copy, [shop] cannot be copied",
    "orders?api_key=s3cr, must end with what to search",
    "orders --max-searches 0, --max-searches must be 1 or more",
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
    gateway.behave(
        (request, own) ->
            own.get()
                .map(
                    body ->
                        body.replace("\"number\":", "\"hidden\":")
                            .replaceFirst("\"created\":\"\\d+", "\"created\":\"" + created)));

    assertThat(measure("", "orders --format json", Map.of()).json().path("engine").asText())
        .isEqualTo(engine);
  }

  @Test
  void openSearchInCompatibilityMode_isRecognised() {
    gateway.behave(
        (request, own) ->
            own.get()
                .map(
                    body ->
                        body.replaceFirst("\"number\":\"[^\"]*", "\"number\":\"7.10.2")
                            .replace("\"distribution\"", "\"hidden\"")));

    assertThat(measure("", "orders --format json", Map.of()).json().path("engine").asText())
        .isEqualTo("os2");
  }

  @Test
  void aScrollThatLosesAShard_isRefused() {
    gateway.behave(
        (request, own) ->
            own.get()
                .map(
                    body ->
                        request.line().contains("scroll")
                            ? body.replace("\"successful\":1", "\"successful\":0")
                            : body));

    assertThat(measure("", "orders --copy", Map.of()).err()).contains("only part of an answer");
  }

  private List<String> authorizations() {
    return gateway.heard().stream().map(one -> one.headers().getFirst("Authorization")).toList();
  }

  private Invocation run(String search, String command, String rest) {
    return Invocation.of(
        Path.of("target"), search, command + " --query - http://" + gateway.address() + rest);
  }

  private Invocation measure(String login, String rest, Map<String, String> environment) {
    return Invocation.of(
        Path.of("target"),
        SEARCH,
        "measure --query - http://" + login + gateway.address() + rest,
        environment);
  }
}
