package dev.shardlab.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import dev.shardlab.embed.SearchAssert;
import dev.shardlab.embed.Shardlab;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The embedded jar in a host that has Lucene 8, Jackson, SLF4J and Pekko with its own settings. */
class GuestTest {
  @Test
  void jar_holdsNothingUnderAnotherLibrarysName() throws Exception {
    var location = Shardlab.class.getProtectionDomain().getCodeSource().getLocation();
    try (JarFile jar = new JarFile(new File(location.toURI()))) {
      assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
          .filteredOn(name -> !name.matches("(META-INF/services/)?dev.shardlab.(embed|internal).+"))
          .allMatch(name -> name.matches("META-INF/(MANIFEST.MF|[^/]*(LICENSE|NOTICE)[^/]*)"));
    }
  }

  @Test
  void hostsPekko_seesNoneOfOurSettings() {
    assertThat(ConfigFactory.defaultReference().root().get("pekko").render())
        .doesNotContain("shardlab-embedded");
  }

  /** Newer releases warn of more, so the variable may name one. */
  static Stream<String> javaHomes() {
    return Stream.of(System.getProperty("java.home"), System.getenv("NEWEST_JAVA_HOME"))
        .filter(Objects::nonNull);
  }

  @ParameterizedTest
  @MethodSource("javaHomes")
  void cluster_ignoresTheHostsSettingsPrintsNothingAndLetsTheJvmEnd(
      String javaHome, @TempDir Path directory) throws Exception {
    Path data = Files.writeString(directory.resolve("orders.csv"), "city,price\nOslo,1\nLima,2\n");
    Process host =
        new ProcessBuilder(
                Path.of(javaHome, "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dpekko.actor.provider=cluster",
                "-Dpekko.stdout-loglevel=DEBUG",
                "-Dpekko.host-only=1",
                "-Dconfig.resource=absent.conf",
                "-Dslf4j.provider=org.slf4j.simple.SimpleServiceProvider",
                "-cp",
                System.getProperty("java.class.path"),
                Host.class.getName(),
                data.toString())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(host.getInputStream().readAllBytes(), UTF_8)).isEmpty();
    assertThat(host.waitFor()).isZero();
  }

  /** Reaches each relocated library. */
  static final class Host {
    private static final String SEARCH =
        """
        {"query": {"query_string": {"query": "city:O*"}},
         "aggs": {"cities": {"terms": {"field": "city"}},
                  "distinct": {"cardinality": {"field": "city"}},
                  "digest": {"percentiles": {"field": "price"}},
                  "hdr": {"percentiles": {"field": "price", "hdr": {}}}}}
        """;
    private static final String HINTS =
        """
        {"mappings": {"properties": {"city": {"type": "completion"}}}}
        """;
    private static final String COMPLETE =
        """
        {"suggest": {"s": {"prefix": "os", "completion": {"field": "city"}}}}
        """;

    public static void main(String[] arguments) {
      for (Shardlab.Builder builder :
          new Shardlab.Builder[] {Shardlab.builder(), Shardlab.builder().simulated()}) {
        try (Shardlab cluster = builder.nodes(2).start()) {
          cluster.load("orders", Path.of(arguments[0]));
          String compressible = "{\"text\":\"" + "word ".repeat(10_000) + "\"}";
          cluster.request("PUT", "/long/_doc/1?refresh", compressible);
          assertThat(cluster.request("GET", "/long/_source/1").body()).isEqualTo(compressible);
          cluster.request("PUT", "/hints", HINTS);
          cluster.request("PUT", "/hints/_doc/1?refresh", "{\"city\":\"Oslo\"}");
          assertThat(cluster.request("GET", "/hints/_search", COMPLETE).body()).contains("Oslo");
          assertThat(cluster.request("GET", "/long/_count?q=text:word").number("/count")).isOne();
          assertThat(cluster.url()).startsWith("http://127.0.0.1:");
          SearchAssert.assertThatSearch(cluster, "orders", SEARCH).onShards(2).isWithin(0.01, 0.9);
          assertThat(cluster.request("GET", "/orders/_search", SEARCH).number("/hits/total/value"))
              .isOne();
        }
      }
    }
  }
}
