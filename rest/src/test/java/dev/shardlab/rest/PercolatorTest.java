package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PercolatorTest extends RestFixture {
  private static final List<String> LEAVES =
      List.of(
          "{'match': {'t': 'red fox'}}",
          "{'match': {'t': {'query': 'red dog', 'operator': 'and'}}}",
          "{'match': {'t': {'query': 'foxs cat', 'fuzziness': 1}}}",
          "{'match': {'t': {'query': '...', 'zero_terms_query': 'all'}}}",
          "{'match_phrase': {'t': 'red fox'}}",
          "{'match_phrase_prefix': {'t': 'red d'}}",
          "{'match_bool_prefix': {'t': 'cat do'}}",
          "{'multi_match': {'query': 'dog', 'fields': ['t', 'k']}}",
          "{'term': {'k': 'dog'}}",
          "{'term': {'k': {'value': 'CAT', 'case_insensitive': true}}}",
          "{'terms': {'k': ['cat', 'owl']}}",
          "{'term': {'b': true}}",
          "{'term': {'n': 1}}",
          "{'match': {'k': 'owl'}}");

  /** The percolator passes over queries by their terms. A search does not. */
  @Test
  void aStoredQueryMatches_exactlyWhereItWouldAsASearch() {
    SplittableRandom random = new SplittableRandom(1);
    List<String> queries = new ArrayList<>(LEAVES);
    for (int i = 0; i < 60; i++) {
      queries.add(
          "{'bool': {'%s': [%s, %s]}}"
              .formatted(
                  List.of("must", "should", "filter", "must_not").get(i % 4),
                  queries.get(random.nextInt(queries.size())),
                  LEAVES.get(random.nextInt(LEAVES.size()))));
    }
    ok(
        "PUT /a {'mappings': {'properties': {'q': {'type': 'percolator'}, 't': {'type': 'text'}, 'k': {'type': 'keyword'}, 'b': {'type': 'boolean'}, 'n': {'type': 'long'}}}}");
    for (int i = 0; i < queries.size(); i++) {
      ok("PUT /a/_doc/" + i + " {'q': " + queries.get(i) + "}");
    }
    for (String document :
        List.of(
            "{'t': 'red fox', 'k': 'cat'}",
            "{'t': 'red dog', 'b': true}",
            "{'k': 'dog', 'n': 1}",
            "{'k': 'owl', 't': 'cat'}")) {
      ok("PUT /a/_doc/given?refresh " + document);
      List<String> expected =
          IntStream.range(0, queries.size())
              .filter(
                  i ->
                      !ids("{'bool': {'must': "
                              + queries.get(i)
                              + ", 'filter': {'ids': {'values': ['given']}}}}")
                          .isEmpty())
              .mapToObj(Integer::toString)
              .toList();

      assertThat(ids("{'percolate': {'field': 'q', 'document': " + document + "}}"))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  private List<String> ids(String query) {
    return ok("GET /a/_search {'size': 100, 'query': " + query + "}").findValuesAsText("_id");
  }
}
