package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.rest.RestApi;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * {@code measure} keeps only part of each document and may infer its types. It must still report
 * what a server answers that has the whole documents. {@code -Dsame.draws} and {@code -Dsame.seed}
 * make a longer run.
 */
class SameAsServerTest {
  private static final int DRAWS = Integer.getInteger("same.draws", 120);
  private static final long SEED = Long.getLong("same.seed", 1);

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(Engine.class)
  void measure_reportsWhatTheServerAnswers(Engine engine) throws IOException {
    Random random = new Random(SEED * 31 + engine.toString().hashCode());
    int draws = DRAWS / Engine.values().length;
    List<RandomSearches.Mode> modes = List.of(RandomSearches.Mode.values());
    int answered = 0;
    try (Cluster cluster = Cluster.start(ClusterOptions.defaults().withEngine(engine))) {
      for (int draw = 0; draw < draws; draw++) {
        RandomSearches.Mode mode = modes.get(draw % modes.size());
        answered += compare(new RestApi(cluster), engine, mode, random) ? 1 : 0;
        cluster.deleteIndex("data");
      }
    }
    assertThat(answered).isGreaterThan(draws * 3 / 4);
  }

  /** False if the server refuses the search, as {@code measure} then must. */
  private boolean compare(RestApi server, Engine engine, RandomSearches.Mode mode, Random random)
      throws IOException {
    RandomSearches drawn = new RandomSearches(random, mode);
    List<String> documents = drawn.documents();
    String search = drawn.search();
    int shards = 1 + random.nextInt(4);
    String mapping = mode == RandomSearches.Mode.DYNAMIC ? "{}" : drawn.mapping();
    server.handle(
        "PUT",
        "/data",
        "{\"settings\": {\"number_of_shards\": %d, \"refresh_interval\": -1}, \"mappings\": %s}"
            .formatted(shards, mapping));
    String bulk =
        IntStream.range(0, documents.size())
            .mapToObj(id -> "{\"index\": {\"_id\": \"" + id + "\"}}\n" + documents.get(id) + "\n")
            .collect(Collectors.joining());
    assertThat(
            server
                .handle("POST", "/data/_bulk?refresh=true", bulk)
                .json()
                .path("errors")
                .asBoolean(true))
        .isFalse();
    JsonNode answer = server.handle("POST", "/data/_search", search).json();

    Files.write(directory.resolve("data.ndjson"), documents);
    Files.writeString(directory.resolve("mapping.json"), mapping);
    Invocation run =
        Invocation.of(
            directory,
            search,
            "measure data.ndjson --query - --format json --cores 2 --engine %s --shards %d%s"
                .formatted(
                    engine,
                    shards,
                    mode == RandomSearches.Mode.MAPPED ? " --mapping mapping.json" : ""));
    String about =
        mode + " in " + shards + " shards: " + search + "\n" + mapping + "\n" + run.err() + answer;
    assertThat(run.status()).as(about).isEqualTo(answer.has("error") ? 2 : 0);
    if (answer.has("error")) {
      return false;
    }
    assertThat(run.json().has("causes_not_looked_for")).as(about).isFalse();
    assertThat(reported(run.json()))
        .as(about)
        .isEqualTo(answered(answer.path("aggregations"), Json.parse(search)));
    return true;
  }

  /** Each aggregation's name, keys and numbers, in order. */
  private static List<Object> reported(JsonNode parent) {
    List<Object> all = new ArrayList<>();
    parent
        .path("aggregations")
        .forEachEntry(
            (name, result) -> {
              all.add(name);
              if (result.has("buckets")) {
                for (JsonNode bucket : result.path("buckets")) {
                  all.add(
                      result.path("type").asText().equals("terms")
                          ? bucket.path("key").asText()
                          : "");
                  all.addAll(numbers(bucket.path("reported"), bucket.at("/score/reported")));
                  all.addAll(reported(bucket));
                }
              } else {
                all.addAll(numbers(result.path("reported")));
                result.path("values").forEach(value -> all.addAll(numbers(value.path("reported"))));
                result.path("reported_keys").forEach(id -> all.add(id.asText()));
                all.addAll(reported(result));
              }
            });
    return all;
  }

  private static List<Object> answered(JsonNode parent, JsonNode asked) {
    List<Object> all = new ArrayList<>();
    asked
        .path("aggs")
        .forEachEntry(
            (name, definition) -> {
              JsonNode result = parent.path(name);
              all.add(name);
              if (result.has("buckets")) {
                for (JsonNode bucket : result.path("buckets")) {
                  all.add(definition.has("terms") ? bucket.path("key").asText() : "");
                  all.addAll(numbers(bucket.path("doc_count"), bucket.path("score")));
                  all.addAll(answered(bucket, definition));
                }
              } else {
                (result.has("values") ? result.path("values") : result)
                    .forEach(value -> all.addAll(numbers(value)));
                result.at("/hits/hits").forEach(hit -> all.add(hit.path("_id").asText()));
                all.addAll(answered(result, definition));
              }
            });
    return all;
  }

  private static List<Double> numbers(JsonNode... nodes) {
    return Stream.of(nodes).filter(JsonNode::isNumber).map(JsonNode::asDouble).toList();
  }
}
