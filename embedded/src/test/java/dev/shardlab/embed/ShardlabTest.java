package dev.shardlab.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShardlabTest {
  private static final Instant NOON = Instant.parse("2024-03-01T12:00:00Z");
  private static final Shardlab.Builder AT_NOON =
      Shardlab.builder().clock(Clock.fixed(NOON, ZoneOffset.UTC));

  @ParameterizedTest
  @EnumSource
  void builder_choosesTheEngineAndTheNodes(Engine engine) {
    try (Shardlab cluster = Shardlab.builder().engine(engine).nodes(3).start()) {
      assertThat(cluster.request("GET", "/").text("/version/number"))
          .startsWith(engine.name().substring(2).replace('_', '.'));
      assertThat(cluster.request("GET", "/_cluster/health").number("/number_of_nodes"))
          .isEqualTo(3);
    }
  }

  @Test
  void load_takesTheDefinition_andKeepsEveryField(@TempDir Path directory) throws IOException {
    Path data = Files.writeString(directory.resolve("orders.csv"), "city,price\nOslo,10\nLima,5\n");
    try (Shardlab cluster = Shardlab.start()) {
      assertThat(cluster.load("orders", data, "{\"settings\": {\"number_of_shards\": 4}}"))
          .isEqualTo(2);

      Response found = cluster.request("GET", "/orders/_search?q=city:Lima");

      assertThat(found.number("/_shards/total")).isEqualTo(4);
      assertThat(found.text("/hits/hits/0/_source")).isEqualTo("{\"city\":\"Lima\",\"price\":5}");
    }
  }

  @Test
  void run_stopsAtARefusedBulkItem_andNamesItsRequest() {
    try (Shardlab cluster = Shardlab.start()) {
      assertThatIllegalArgumentException()
          .isThrownBy(
              () ->
                  cluster.run(
                      """
              PUT numbers/_doc/1
              {"n": 1, "error": "only a field"}
              GET numbers/_source/1
              POST numbers/_bulk
              {"index": {}}
              {"n": "one"}
              DELETE numbers
              """))
          .withMessageContainingAll("script:4", "POST /numbers/_bulk", "mapper_parsing_exception");
      assertThat(cluster.request("HEAD", "/numbers").status()).isEqualTo(200);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void advance_movesNow_inAForkButNotInItsParent(boolean simulated) {
    String recent = "{\"query\": {\"range\": {\"at\": {\"gte\": \"now-90m\"}}}}";
    try (Shardlab parent = (simulated ? AT_NOON.simulated() : AT_NOON).start()) {
      parent.request("PUT", "/events/_doc/1", "{\"at\": \"" + NOON + "\"}");
      parent.advance(Duration.ofHours(1));
      try (Shardlab fork = parent.fork()) {
        fork.advance(Duration.ofHours(1));

        assertThat(fork.request("GET", "/events/_count", recent).number("/count")).isZero();
        assertThat(parent.request("GET", "/events/_count", recent).number("/count")).isOne();
      }
    }
  }

  @Test
  void fork_hasAllOfItsParent_andThenGoesItsOwnWay() {
    try (Shardlab parent = Shardlab.builder().nodes(2).start()) {
      parent.run(
          """
          PUT _index_template/logs
          {"index_patterns": ["logs*"], "template": {"settings": {"number_of_shards": 3}}}
          PUT books
          {"settings": {"number_of_shards": 2, "hidden": true}, "aliases": {"shelf": {}}}
          PUT books/_doc/emma
          {"year": 1815}
          PUT books/_doc/emma
          {"year": 1816}
          POST books/_doc
          {"year": 1900}
          """);
      try (Shardlab fork = parent.fork()) {
        assertThat(fork.request("DELETE", "/shelf/_doc/emma").number("/_version")).isEqualTo(3);
        assertThat(fork.request("POST", "/books/_doc?refresh", "{\"new\": 1}").status())
            .isEqualTo(201);
        parent.request("PUT", "/books/_doc/late?refresh", "{}");

        for (int node = 0; node < 2; node++) {
          String count = "/books/_count?preference=_only_nodes:node-" + node;
          assertThat(fork.request("GET", count).number("/count")).isEqualTo(2);
          assertThat(parent.request("GET", count).number("/count")).isEqualTo(3);
        }
        assertThat(parent.request("GET", "/books/_mapping").body()).doesNotContain("new");
        assertThat(fork.request("GET", "/_index_template/logs").status()).isEqualTo(200);
      }
    }
  }

  @Test
  void cutLink_losesANode_untilItHeals() {
    try (Shardlab cluster = AT_NOON.simulated().nodes(3).start()) {
      cluster.faults().cut(0, 2);
      cluster.faults().cut(1, 2);
      cluster.advance(Duration.ofMinutes(1));
      assertThat(cluster.request("GET", "/_cluster/health").number("/number_of_nodes"))
          .isEqualTo(2);

      cluster.faults().heal();
      cluster.advance(Duration.ofMinutes(1));
      assertThat(cluster.request("GET", "/_cluster/health").number("/number_of_nodes"))
          .isEqualTo(3);
    }
  }

  @Test
  void slowNode_showsInTook() {
    try (Shardlab cluster = AT_NOON.simulated().start()) {
      cluster.request("PUT", "/books/_doc/1?refresh", "{}");
      double usual = cluster.request("GET", "/books/_search").number("/took");
      cluster.faults().slow(0, 10_000);

      assertThat(cluster.request("GET", "/books/_search").number("/took"))
          .isGreaterThan(usual + 10);
    }
  }

  @Test
  void misuse_isNamed() {
    Shardlab cluster = Shardlab.start();
    try (cluster) {
      int taken = URI.create(cluster.url()).getPort();
      assertThatIllegalArgumentException()
          .isThrownBy(Shardlab.builder().port(taken)::start)
          .withMessageContaining("port " + taken);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Shardlab.builder().nodes(0))
          .withMessageContaining("nodes");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> cluster.load("a", Path.of("absent.csv")))
          .withMessageContaining("absent.csv");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> cluster.request("GET", "/").text("/nme"))
          .withMessageContaining("/nme");
      assertThatIllegalStateException()
          .isThrownBy(cluster::faults)
          .withMessageContaining("simulated()");
    }
    assertThatIllegalStateException().isThrownBy(cluster::url).withMessage("the cluster is closed");
  }
}
