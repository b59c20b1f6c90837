package dev.shardlab.bench.distributed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.remote.JoinOptions;
import dev.shardlab.rest.RestApi;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real JVMs under mutual TLS. They are slow to start, so the tests share them, in order. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DistributedTest {
  private static final String PASSWORD = "not a secret";
  private static final int DOCUMENTS = 12_000;
  private static final String SALES =
      """
      {"settings": {"number_of_shards": 6, "number_of_replicas": 0, "refresh_interval": -1},
       "mappings": {"properties": {"code": {"type": "keyword"}, "shop": {"type": "keyword"}}}}""";

  @TempDir static Path directory;
  private static JvmCluster cluster;
  private static Cluster alone;
  private static RestApi oneJvm;

  /** The documents go to the first member, and must spread when the others come. */
  @BeforeAll
  static void start() throws IOException {
    makeKey("member");
    cluster =
        new JvmCluster(
            List.of("--detection", "8s", "--tls-keystore", keyStore("member").toString()),
            Map.of("SHARDLAB_TLS_PASSWORD", PASSWORD));
    cluster.growTo(1);
    alone = Cluster.start(ClusterOptions.defaults());
    oneJvm = new RestApi(alone);
    MemberProcess first = cluster.members().get(0);
    assertSameAnswer(first, "PUT", "/sales", SALES);
    assertSameAnswer(first, "POST", "/sales/_bulk", sales(0, DOCUMENTS / 2));
    assertSameAnswer(first, "DELETE", "/sales/_doc/7", "");
    cluster.growTo(3);
    cluster.settle("sales");
  }

  @AfterAll
  static void stop() {
    cluster.close();
    alone.close();
  }

  @Test
  @Order(1)
  void shards_spreadToMembersThatJoin() {
    assertThat(
            cluster
                .members()
                .get(0)
                .send("GET", "/_cat/shards?format=json", "")
                .findValuesAsText("node"))
        .containsExactlyInAnyOrder("node-0", "node-0", "node-1", "node-1", "node-2", "node-2");
  }

  /** The bulk and the buckets each take many chunks. */
  @Test
  @Order(2)
  void everyMember_answersAsOneJvmDoes() {
    assertSameAnswer(
        cluster.members().get(1),
        "POST",
        "/sales/_bulk?refresh&filter_path=errors",
        sales(DOCUMENTS / 2, DOCUMENTS));
    for (MemberProcess member : cluster.members()) {
      assertSameAnswer(
          member,
          "POST",
          "/sales/_search",
          """
          {"sort": [{"price": "desc"}, "code"], "collapse": {"field": "shop"}, "aggs": {
            "codes": {"terms": {"field": "code", "size": 20000}},
            "shops": {"terms": {"field": "shop", "size": 3, "shard_size": 3},
                      "aggs": {"codes": {"cardinality": {"field": "code"}}}}}}""");
      assertThat(
              member
                  .send("POST", "/sales/_search", "{\"sort\": \"nothing\"}")
                  .at("/error/root_cause/0/type")
                  .asText())
          .isEqualTo("query_shard_exception");
    }
  }

  @Test
  @Order(3)
  void advise_givesTheSameOnTheClusterAsInOneJvm_andLeavesNothingThere() throws IOException {
    String data = Files.writeString(directory.resolve("sales.ndjson"), sales(0, 600)).toString();
    String query =
        Files.writeString(
                directory.resolve("query.json"),
                "{\"aggs\": {\"shops\": {\"terms\": {\"field\": \"shop\", \"size\": 3, \"shard_size\": 3}}}}")
            .toString();
    // Alone, advise would imagine more cores than the cluster has.
    String[] advise = {
      "advise",
      data,
      "--cores",
      "2",
      "--query",
      query,
      "--shards",
      "5",
      "--trials",
      "20",
      "--confidence",
      "0.8"
    };
    try (MemberProcess guest = cluster.start(advise);
        MemberProcess local = new JvmCluster(List.of(), Map.of()).start(advise)) {
      assertThat(withoutTimes(guest.remainingOutput()))
          .contains("shard_size")
          .isEqualTo(withoutTimes(local.remainingOutput()));
      assertThat(guest.exitStatus()).isZero();
    }
    assertThat(
            cluster
                .members()
                .get(0)
                .send("GET", "/_cat/indices?format=json", "")
                .findValuesAsText("index"))
        .containsExactly("sales");
  }

  @Test
  @Order(3)
  void run_loadsOneCopyOfEachDocument_andReducesTheTruthInWaves() throws IOException {
    Path scenario =
        Files.writeString(
            directory.resolve("copies.yaml"),
            """
            steps:
              - load: {index: flights, generate: flights, documents: 50, shards: 3}
              - console: GET flights/_settings
              - expect: {flights.settings.index.number_of_replicas: "0"}
              - load: {index: rows, generate: {shop: {values: 40}}, documents: 900, shards: 10}
              - measure:
                  index: rows
                  search: {aggs: {all: {cardinality: {field: shop}}, each: {terms: {field: shop, size: 40}}}}
              - expect: {matched: 900, verdict: right}
            """);
    try (MemberProcess guest = cluster.start("run", scenario.toString())) {
      String output = guest.remainingOutput();
      assertThat(guest.exitStatus()).as(output).isZero();
    }
  }

  @Test
  @Order(4)
  void clusterPort_hangsUpOnAnyoneWithoutATrustedCertificate() throws Exception {
    makeKey("stranger");
    assertThat(isKeptOpenFor("member")).isTrue();
    assertThat(isKeptOpenFor("stranger")).isFalse();
    assertThat(isKeptOpenFor(null)).isFalse();
  }

  @Test
  @Order(5)
  void killingTheMaster_losesNoAcknowledgedWrite_andShardsWithoutAReplicaAreReported() {
    KillRun run =
        KillRun.of(cluster, cluster.masterFirst().get(0), new SplittableRandom(1), () -> {});
    assertThat(run.violations()).isEmpty();

    MemberProcess survivor = cluster.members().get(0);
    assertThat(survivor.send("GET", "/_cluster/health", "").path("status").asText())
        .isEqualTo("red");
    assertThat(survivor.send("GET", "/sales/_search", "").at("/_shards/failed").asInt())
        .isEqualTo(2);
  }

  /** Of two halves, the one with the lowest address would live on. */
  @Test
  @Order(6)
  void memberWithoutAMajority_saysSoAndStops() {
    cluster.kill(
        Collections.min(
            cluster.members(),
            Comparator.comparing(
                member -> JoinOptions.address(member.clusterAddress()).getPort())));
    MemberProcess last = cluster.members().get(0);
    assertThat(last.remainingOutput())
        .startsWith("shardlab: this member has lost its cluster")
        .hasLineCount(1);
    assertThat(last.exitStatus()).isEqualTo(3);
  }

  private static void assertSameAnswer(
      MemberProcess member, String method, String target, String body) {
    assertThat(withoutTimes(member.send(method, target, body).toString()))
        .isEqualTo(withoutTimes(oneJvm.handle(method, target, body).json().toString()));
  }

  /** And without the progress that a slow machine prints. */
  private static String withoutTimes(String json) {
    return json.replaceAll("\"(took|\\w*millis\\w*)\" ?: ?[\\d.E-]+|(?m)^.*%, about .*\\R", "");
  }

  private static String sales(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(
            n ->
                "{\"index\": {\"_id\": \"%d\"}}\n{\"code\": \"%040d\", \"shop\": \"s%d\", \"price\": %d.50}\n"
                    .formatted(n, n, n * n % 101 % 37, n % 90))
        .collect(Collectors.joining());
  }

  private static Path keyStore(String name) {
    return directory.resolve(name + ".p12");
  }

  /** Both have one name, so that a client offers either when it is asked for a member's. */
  private static void makeKey(String name) throws IOException {
    Process keytool =
        new ProcessBuilder(
                Benchmarks.jdkTool("keytool"),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=shardlab",
                "-keystore",
                keyStore(name).toString(),
                "-storepass",
                PASSWORD)
            .start();
    assertThat(keytool.onExit().join().exitValue()).isZero();
  }

  /** Connects as a client that trusts the members, and waits to be hung up on. */
  private static boolean isKeptOpenFor(String identity) throws Exception {
    char[] password = PASSWORD.toCharArray();
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(
        identity == null ? null : KeyStore.getInstance(keyStore(identity).toFile(), password),
        password);
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(KeyStore.getInstance(keyStore("member").toFile(), password));
    SSLContext tls = SSLContext.getInstance("TLSv1.3");
    tls.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    InetSocketAddress port = JoinOptions.address(cluster.members().get(0).clusterAddress());
    try (Socket socket = tls.getSocketFactory().createSocket(port.getAddress(), port.getPort())) {
      socket.setSoTimeout("member".equals(identity) ? 1_500 : 60_000);
      return socket.getInputStream().read() >= 0;
    } catch (SocketTimeoutException stillOpen) {
      return true;
    } catch (IOException hungUp) {
      return false;
    }
  }
}
