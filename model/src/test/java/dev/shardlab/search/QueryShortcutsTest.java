package dev.shardlab.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.segment.TestShards;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each shortcut against a plain way to the same answer. */
class QueryShortcutsTest {
  private static final int DOCS = 3_000;
  private static final List<String> LETTERS = List.of("a", "b", "é", "\uFFFD", "😀");
  private static final List<String> WORDS = words();
  private static final TestSearch SEARCH = search();

  @ParameterizedTest
  @ValueSource(strings = {"a", "bé", "\uFFFD", "😀😀", "abab", "c"})
  void aPrefix_findsTheWordsThatBeginWithIt(String prefix) {
    assertThat(
            SEARCH.ids("{'size': %d, 'query': {'prefix': {'word': '%s'}}}".formatted(DOCS, prefix)))
        .isEqualTo(
            IntStream.range(0, DOCS)
                .filter(doc -> WORDS.get(doc).startsWith(prefix))
                .mapToObj(String::valueOf)
                .toList());
  }

  @ParameterizedTest
  @CsvSource({"a.*, .*b", ".*é.*, a.*|éb", ", [ab].*", "b.., ", ".*, .*😀"})
  void includeAndExclude_keepTheTermsThatJavaMatches(String include, String exclude) {
    String rules =
        (include == null ? "" : ", 'include': '" + include + "'")
            + (exclude == null ? "" : ", 'exclude': '" + exclude + "'");

    assertThat(
            answer(
                    "{'size': 0, 'aggs': {'it': {'terms': {'field': 'word', 'size': 999"
                        + rules
                        + "}}}}")
                .findValuesAsText("key"))
        .containsExactlyInAnyOrderElementsOf(
            WORDS.stream()
                .distinct()
                .filter(word -> include == null || word.matches(include))
                .filter(word -> exclude == null || !word.matches(exclude))
                .toList());
  }

  /** A function with a filter is applied to one document at a time. */
  @ParameterizedTest
  @CsvSource({"sqrt, multiply, 0", "ln1p, sum, 7", "reciprocal, max, 0", "none, replace, 900"})
  void scoringBlocks_givesTheScoresOfSingleDocuments(String modifier, String mode, int minScore) {
    String request =
        "{'size': %d, 'query': {'function_score': {'query': {'match': {'text': 'a b'}}, 'boost': 1.5, 'boost_mode': '%s', 'min_score': %d, 'functions': [{%%s'weight': 0.7, 'field_value_factor': {'field': 'n', 'factor': 1.2, 'modifier': '%s', 'missing': 3}}]}}}"
            .formatted(DOCS, mode, minScore, modifier);
    JsonNode single = answer(request.formatted("'filter': {'exists': {'field': 'word'}}, "));

    assertThat(answer(request.formatted("")).get("hits")).isEqualTo(single.get("hits"));
    assertThat(single.at("/hits/hits").size()).isGreaterThan(100);
  }

  @Test
  void scoringBlocks_stillRefusesANegativeScore() {
    assertThatThrownBy(
            () ->
                answer(
                    "{'query': {'function_score': {'field_value_factor': {'field': 'n', 'factor': -1, 'missing': 0}}}}"))
        .hasMessageContaining("must not be negative");
  }

  private static JsonNode answer(String body) {
    return SEARCH.answer(TestSearch.json(body));
  }

  private static List<String> words() {
    Random random = new Random(1);
    return IntStream.range(0, DOCS)
        .mapToObj(
            doc ->
                String.join(
                    "",
                    random.ints(1 + doc % 4, 0, LETTERS.size()).mapToObj(LETTERS::get).toList()))
        .toList();
  }

  /** Only the last blocks have documents without a number. */
  private static TestSearch search() {
    List<String> docs =
        IntStream.range(0, DOCS)
            .mapToObj(
                doc ->
                    "{'word': '%s', 'text': '%s', 'n': %s}"
                        .formatted(
                            WORDS.get(doc),
                            WORDS.get(doc).replaceAll("[ab]", " $0 "),
                            doc > 2_500 && doc % 7 == 0 ? "null" : 1 + doc * 37 % 2_000))
            .toList();
    return new TestSearch(
        Engine.ES7,
        List.of(
            TestShards.segments(
                "{'properties': {'word': {'type': 'keyword'}}}",
                List.of(docs.subList(0, 1_200), docs.subList(1_200, DOCS)))));
  }
}
