package dev.shardlab.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.json.Json;
import dev.shardlab.segment.ShardStore;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Replays requests over six made-up documents, against what the real engines answered. In each file
 * a request is followed by indented answers, each after the engines that gave it. An answer that is
 * a string is the type of an error.
 */
class RecordedSearchTest {
  private static final double TOLERANCE = 2e-6;
  private static final Comparator<JsonNode> NEARLY_EQUAL =
      (left, right) ->
          left.equals(right)
                  || (left.isDouble()
                      && right.isDouble()
                      && Math.abs(left.asDouble() - right.asDouble())
                          <= TOLERANCE * Math.abs(left.asDouble()))
              ? 0
              : 1;

  @ParameterizedTest
  @EnumSource(names = "ES9_4", mode = EnumSource.Mode.EXCLUDE)
  void queries_matchAndScoreAsTheEngineDoes(Engine engine) throws IOException {
    replay(
        "queries.txt",
        engine,
        (search, query) -> {
          ArrayNode scores = Json.array();
          for (JsonNode hit : search.answer(Json.object().set("query", query)).at("/hits/hits")) {
            scores.add(hit.get("_id")).add(hit.get("_score"));
          }
          return scores;
        });
  }

  @ParameterizedTest
  @EnumSource(names = "ES9_4", mode = EnumSource.Mode.EXCLUDE)
  void hits_areSortedAndShownAsTheEngineDoes(Engine engine) throws IOException {
    replay("hits.txt", engine, RecordedSearchTest::response);
  }

  @ParameterizedTest
  @EnumSource(names = "ES9_4", mode = EnumSource.Mode.EXCLUDE)
  void samplers_drawAsTheEngineDoes(Engine engine) throws IOException {
    replay("samplers.txt", engine, (search, body) -> search.answer(body).path("aggregations"));
  }

  @ParameterizedTest
  @EnumSource(names = "ES9_4", mode = EnumSource.Mode.EXCLUDE)
  void runtimeAndDerivedFields_actAsInTheEngine(Engine engine) throws IOException {
    replay(
        "runtime-fields.txt",
        engine,
        (search, body) -> {
          JsonNode answer = search.answer(body);
          ArrayNode shown = Json.array();
          Stream.ofNullable(answer.get("aggregations")).forEach(shown::add);
          answer
              .at("/hits/hits")
              .forEach(
                  hit -> shown.add(((ObjectNode) hit).retain("_id", "_score", "fields", "sort")));
          return shown;
        });
  }

  private static JsonNode response(TestSearch search, JsonNode body) {
    ObjectNode answer =
        ((ObjectNode) search.answer(body)).without(List.of("took", "timed_out", "_shards"));
    answer
        .findParents("_index")
        .forEach(hit -> ((ObjectNode) hit).remove(List.of("_index", "_type")));
    return answer;
  }

  private static void replay(
      String file, Engine engine, BiFunction<TestSearch, JsonNode, JsonNode> ask)
      throws IOException {
    TestSearch search = new TestSearch(engine, List.of(shard(engine)));
    SoftAssertions softly = new SoftAssertions();
    String request = "";
    int checked = 0;
    for (String line : lines(file)) {
      String[] answer = line.split(": ", 2);
      if (!line.startsWith(" ")) {
        request = line;
      } else if (answer[0].contains(engine.toString())) {
        for (Shortcuts shortcuts :
            List.of(Shortcuts.OFF, new Shortcuts(Set.of(), true, taken -> {}))) {
          JsonNode actual = answerOrError(search.with(shortcuts), Json.parse(request), ask);
          if (!Json.parse(answer[1]).equals(NEARLY_EQUAL, actual)) {
            softly.fail("%s%nexpected %s%nbut was  %s", request, answer[1], actual);
          }
        }
        checked++;
      }
    }
    softly.assertAll();
    assertThat(checked).isGreaterThan(50);
  }

  private static JsonNode answerOrError(
      TestSearch search, JsonNode request, BiFunction<TestSearch, JsonNode, JsonNode> ask) {
    try {
      return ask.apply(search, request);
    } catch (EngineException e) {
      return TextNode.valueOf(e.type());
    }
  }

  /** The file has the mapping, and then the documents with the ids 1, 2 and so on. */
  private static Snapshot shard(Engine engine) throws IOException {
    List<String> lines = lines("index.ndjson");
    ShardStore store = TestShards.store(engine, "{}", lines.get(0));
    IntStream.range(1, lines.size())
        .forEach(id -> TestShards.index(store, Integer.toString(id), lines.get(id)));
    return store.refresh();
  }

  private static List<String> lines(String file) throws IOException {
    try (InputStream input = RecordedSearchTest.class.getResourceAsStream(file)) {
      return new String(input.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
    }
  }
}
