package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The limits on suggestions, rescoring, highlighting and term vectors. */
@Tag("limits")
class HitsLimitsTest extends RestFixture {
  @BeforeEach
  void createIndex() {
    ok("PUT /books {'mappings': {'properties': {'hint': {'type': 'completion'}}}}");
    ok("PUT /books/_doc/1?refresh=true {'text': 'quick fox', 'hint': 'quick'}");
  }

  @Test
  void rescoring_isLimited() {
    String rescorer = "{'window_size': %d, 'query': {'rescore_query': {'match_all': {}}}}";
    assertLimit(10_000, window -> "{'rescore': " + rescorer.formatted(window) + "}");
    assertLimit(
        100, count -> "{'rescore': " + Collections.nCopies(count, rescorer.formatted(1)) + "}");
  }

  @Test
  void suggestions_areLimited() {
    String suggestion = "{'suggest': {'s': {'text': '%s', '%s': {'field': '%s', '%s': %d}}}}";
    for (String option : List.of("size", "shard_size", "max_inspections")) {
      assertLimit(10_000, value -> suggestion.formatted("quik", "term", "text", option, value));
    }
    assertLimit(
        1000, value -> suggestion.formatted("quik", "phrase", "text", "token_limit", value));
    assertLimit(
        10_000, length -> suggestion.formatted("q".repeat(length), "term", "text", "size", 1));
    assertLimit(
        1000, length -> suggestion.formatted("q".repeat(length), "completion", "hint", "size", 1));
    assertLimit(
        100,
        count ->
            "{'suggest': {'text': 'quik', "
                + numbered(count, "'s%d': {'term': {'field': 'text'}}")
                + "}}");
  }

  @Test
  void completionContexts_areLimited() {
    String mapping =
        "PUT /books/_mapping {'properties': {'%s': {'type': 'completion', 'contexts': [%s]}}}";
    String context = "{'name': 'c%d', 'type': 'category'}";
    ok(mapping.formatted("ten", numbered(10, context)));
    assertRefused(mapping.formatted("eleven", numbered(11, context)), 400, "mapper_parsing");
  }

  @Test
  void highlightedText_isLimited() {
    for (int length : List.of(1_000_000, 1_000_001)) {
      ok("PUT /books/_doc/%d?refresh=true {'text': '%s'}".formatted(length, " ".repeat(length)));
    }
    assertLimit(
        1_000_000,
        id ->
            "{'_source': false, 'query': {'ids': {'values': ['%d']}}, 'highlight': {'fields': {'text': {}}}}"
                .formatted(id));
  }

  @Test
  void queryWithMoreClausesThanLuceneTakes_isHighlighted() {
    switchTo(Engine.ES8);
    createIndex();
    String clauses = numbered(2000, "{'term': {'text': 'w%d'}}") + ", {'term': {'text': 'fox'}}";
    for (String type : List.of("unified", "plain")) {
      JsonNode found =
          ok(
              "GET /books/_search {'query': {'bool': {'should': [%s]}}, 'highlight': {'type': '%s', 'fields': {'text': {}}}}"
                  .formatted(clauses, type));
      assertThat(found.at("/hits/hits/0/highlight/text/0").asText())
          .isEqualTo("quick <em>fox</em>");
    }
  }

  @Test
  void documentsOfTermVectors_areLimited() {
    String request = "GET /books/_mtermvectors {'ids': [%s]}";
    ok(request.formatted(numbered(10_000, "'%d'")));
    assertRefused(request.formatted(numbered(10_001, "'%d'")), 400, "action_request_validation");
  }

  private void assertLimit(int limit, IntFunction<String> body) {
    ok("GET /books/_search " + body.apply(limit));
    assertRefused("GET /books/_search " + body.apply(limit + 1), 400, "illegal_argument");
  }

  private static String numbered(int count, String pattern) {
    return IntStream.range(0, count).mapToObj(pattern::formatted).collect(Collectors.joining(", "));
  }
}
