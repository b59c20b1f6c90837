package dev.shardlab.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Fills a small JVM of its own, which ends at the first OutOfMemoryError, caught or not. */
class FullHeapTest {
  @Test
  void breaker_refusesInTime_keepsTheDocuments_andRecovers() throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx96m",
                "-XX:+UseG1GC",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Filler.class.getName())
            .redirectErrorStream(true)
            .start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);

    assertThat(child.waitFor()).as(output).isZero();
  }

  static final class Filler extends RestFixture {
    private final SplittableRandom random = new SplittableRandom(1);

    public static void main(String[] arguments) {
      Filler filler = new Filler();
      filler.startCluster();
      try {
        filler.searchTooWidely();
        filler.writeTooMuch();
      } finally {
        filler.stopCluster();
      }
    }

    private void searchTooWidely() {
      ok(
          "PUT /books/_doc/1?refresh {'n': "
              + Arrays.toString(IntStream.range(0, 200).toArray())
              + "}");
      String terms = "'terms': {'field': 'n', 'size': 200}";
      assertRefused(
          "GET /books/_search {'aggs': {'a': {%1$s, 'aggs': {'b': {%1$s, 'aggs': {'c': {%1$s}}}}}}}"
              .formatted(terms),
          429,
          "circuit_breaking");
      assertThat(count("books")).isEqualTo(1);
    }

    private void writeTooMuch() {
      ok(
          "PUT /logs {'settings': {'number_of_replicas': 0}, 'mappings': {'properties': {'k': {'type': 'keyword'}}}}");
      long written = 0;
      JsonNode bulk;
      do {
        bulk =
            ok(
                "POST /logs/_bulk?refresh "
                    + Stream.generate(this::item).limit(500).collect(joining()));
        written += bulk.findValues("result").size();
      } while (!bulk.path("errors").asBoolean());

      assertThat(bulk.findPath("error").path("type").asText())
          .isEqualTo("circuit_breaking_exception");
      assertThat(count("logs")).isEqualTo(written).isGreaterThan(10_000);
      ok("DELETE /logs");
      ok("PUT /books/_doc/2 {'n': 1}");
    }

    private String item() {
      return random
          .longs(60)
          .mapToObj(Long::toHexString)
          .collect(joining("", "{'index': {}}\n{'k': '", "'}\n"));
    }
  }
}
