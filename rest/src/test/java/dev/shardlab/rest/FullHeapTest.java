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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fills a small JVM of its own, which ends at the first OutOfMemoryError, caught or not. */
class FullHeapTest {
  @ParameterizedTest
  @ValueSource(strings = {"G1", "Parallel"})
  void breaker_refusesInTime_keepsTheDocuments_andRecovers(String collector) throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx96m",
                "-XX:+Use" + collector + "GC",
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
        filler.growTooLarge();
        filler.cacheTooMuch();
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

    /** Small requests whose trees, items, results or responses are not. */
    private void growTooLarge() {
      String histogram =
          "GET /books/_search {'aggs': {'h': {'histogram': {'field': 'n', 'interval': 0.004}, 'aggs': {%s}}}}";
      Stream.of(
              "GET /books/_search {'query': [" + "{},".repeat(1 << 20) + "{}]}",
              "POST /books/_bulk " + "{'delete': {'_id': '2'}}\n".repeat(200_000),
              "PUT /books/_doc/2 {'n': [" + "1,".repeat(2 << 20) + "1]}",
              histogram.formatted(
                  IntStream.range(0, 200)
                      .mapToObj(name -> "'" + name + "': {'max': {'field': 'none'}}")
                      .collect(joining(","))),
              histogram.formatted("'" + "a".repeat(10_000) + "': {'max': {'field': 'n'}}"))
          .forEach(request -> assertRefused(request, 429, "circuit_breaking"));
      assertThat(count("books")).isEqualTo(1);
    }

    /** The fielddata of each field takes about 4 MB, so that of all would not fit. */
    private void cacheTooMuch() {
      ok(
          "PUT /words {'settings': {'analysis': {'analyzer': {'default': {'tokenizer': 'starts'}}, 'tokenizer': {'starts': {'type': 'edge_ngram', 'max_gram': 400}}}}, 'mappings': {'dynamic_templates': [{'all': {'match': '*', 'mapping': {'type': 'text', 'fielddata': true}}}]}}");
      for (int field = 0; field < 30; field++) {
        String texts =
            Stream.generate(
                    () ->
                        random.longs(26).mapToObj(Long::toHexString).collect(joining("", "'", "'")))
                .limit(50)
                .collect(joining(","));
        ok("POST /words/_doc?refresh {'f%d': [%s]}".formatted(field, texts));
        JsonNode answer =
            ok(
                "GET /words/_search {'size': 0, 'aggs': {'n': {'value_count': {'field': 'f%d'}}}}"
                    .formatted(field));
        assertThat(answer.at("/aggregations/n/value").asInt()).isGreaterThan(19_000);
      }
      ok("DELETE /words");
    }

    private void writeTooMuch() {
      ok(
          "PUT /logs {'settings': {'number_of_replicas': 0, 'analysis': {'analyzer': {'grams': {'tokenizer': 'eights'}}, 'tokenizer': {'eights': {'type': 'ngram', 'min_gram': 8, 'max_gram': 8}}}}, 'mappings': {'properties': {'k': {'type': 'keyword', 'fields': {'text': {'type': 'text', 'analyzer': 'grams'}}}}}}");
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
      assertThat(count("logs")).isEqualTo(written).isGreaterThan(5_000);
      assertThat(send("POST /logs/_forcemerge?max_num_segments=1").text())
          .contains("circuit_breaking");
      assertThat(send("GET /logs/_search {'aggs': {'k': {'terms': {'field': 'k'}}}}").status())
          .isIn(200, 429);
      assertThat(send("GET /logs/_count?q=k.text:abcdef01").text()).contains("circuit_breaking");
      assertThat(count("logs")).isEqualTo(written);
      ok("DELETE /logs");
      assertRecovers();
    }

    /** A deletion is acknowledged before its shards have stopped, so clients retry the 429. */
    private void assertRecovers() {
      assertThat(
              IntStream.generate(() -> send("PUT /books/_doc/2 {'n': 1}").status())
                  .limit(200)
                  .anyMatch(status -> status == 201))
          .as("a write is taken again")
          .isTrue();
    }

    private String item() {
      return random
          .longs(60)
          .mapToObj(Long::toHexString)
          .collect(joining("", "{'index': {}}\n{'k': '", "'}\n"));
    }
  }
}
