package dev.shardlab.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchRequestTest {
  private final TestSearch search =
      TestSearch.of(
          "{'properties': {'text': {'type': 'text'}, 'size': {'type': 'long'}}}",
          "{'text': 'red fox', 'size': 1}",
          "{'text': 'fox', 'size': 1}",
          "{'text': 'owl'}");

  @Test
  void urlParameters_winOverTheBody() {
    SearchRequest request =
        search.parse(
            TestSearch.json("{'size': 5, 'query': {'match_none': {}}}"),
            Map.of("q", "fox", "df", "text", "size", "1", "sort", "_doc:desc"));
    assertThat(search.run(request).ids()).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          [neural]       | {'query': {'neural': {}}}
          """)
  void unsupportedOption_isRefusedByName(String name, String body) {
    assertThatThrownBy(() -> search.parse(body))
        .hasMessageContaining(name)
        .hasMessageContaining("not supported");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'multi_match': {'query': 'red hat', 'type': 'cross_fields', 'fields': ['a', 'b']}}",
        "{'match': {'a': {'query': 'rod hat', 'fuzziness': 1}}}"
      })
  void firstQueryOfAField_buildsItsPostingsWithTheSameAnalyzer(String query) {
    assertThat(TestSearch.of("{}", "{'a': 'red', 'b': 'fox'}").ids("{'query': " + query + "}"))
        .containsExactly("0");
  }

  @Test
  void scaledFloatBounds_areRoundedByOpenSearch3Only() {
    Snapshot shard =
        TestShards.of(
            "{'properties': {'price': {'type': 'scaled_float', 'scaling_factor': 100}}}",
            "{'price': 1.234}",
            "{'price': 1.24}");
    String body = "{'query': {'range': {'price': {'gte': 1.234}}}}";
    assertThat(new TestSearch(Engine.OS3, List.of(shard)).ids(body)).containsExactly("0", "1");
    assertThat(new TestSearch(Engine.OS2, List.of(shard)).ids(body)).containsExactly("1");
  }

  @Test
  void aScaledFloat_isFoundByItsValue_whateverTheFactor() {
    TestSearch thirds =
        TestSearch.of(
            "{'properties': {'s': {'type': 'scaled_float', 'scaling_factor': 3}}}", "{'s': 0.34}");
    assertThat(thirds.ids("{'query': {'term': {'s': 0.34}}}")).containsExactly("0");
  }

  @Test
  void aTypeThatCannotBeSearched_isStillCopied() {
    String mapping = "{'properties': {'v': {'type': 'murmur3', 'copy_to': 'k'}}}";
    assertThat(TestSearch.of(mapping, "{'v': 'a'}").ids("{'query': {'term': {'k': 'a'}}}"))
        .containsExactly("0");
  }

  @Test
  void fieldsAndUnmappedSortKeys_areShownByTheirTypes() {
    String body = "{'fields': ['f'], 'sort': {'u': {'unmapped_type': 'unsigned_long'}}}";
    JsonNode hit =
        TestSearch.of("{'properties': {'f': {'type': 'flattened'}}}", "{'f': {'a': 1}}")
            .answer(TestSearch.json(body))
            .at("/hits/hits/0");
    assertThat(hit.at("/fields/f/0")).isEqualTo(TestSearch.json("{'a': 1}"));
    assertThat(hit.at("/sort/0").asText()).isEqualTo("18446744073709551615");
  }

  @Test
  void aMalformedRange_isLeftOutOfFields() {
    String mapping = "{'properties': {'r': {'type': 'long_range', 'ignore_malformed': true}}}";
    Snapshot shard =
        TestShards.segments(Engine.OS2, mapping, List.of(List.of("{'r': [3, {'gte': 1}]}")));
    JsonNode answer =
        new TestSearch(Engine.OS2, List.of(shard)).answer(TestSearch.json("{'fields': ['r']}"));
    assertThat(answer.at("/hits/hits/0/fields/r")).isEqualTo(TestSearch.json("[{'gte': 1}]"));
  }

  @Test
  void repeatedBoolean_countsOnceInTheScore() {
    TestSearch flags =
        TestSearch.of("{}", "{'b': [true, true]}", "{'b': [true, false]}", "{'b': false}");
    assertThat(
            flags.run(flags.parse("{'query': {'term': {'b': true}}}")).response().hits().maxScore())
        .isEqualTo(0.52354836f);
  }

  @Test
  void misspeltQuery_getsASuggestion() {
    assertThatThrownBy(() -> search.parse("{'query': {'macth': {}}}"))
        .hasMessageContaining("did you mean [match]");
  }

  @Test
  void oversizedQueries_areRefusedAsBadRequests() {
    List<String> queries =
        List.of(
            "{'query_string': {'query': '" + "(".repeat(50_000) + "'}}",
            "{'simple_query_string': {'query': '" + "a | b + ".repeat(5_000) + "c'}}",
            "{'match': {'text': '" + "word ".repeat(5_000) + "'}}",
            "{'wildcard': {'text': '" + "*a?".repeat(2_000) + "'}}",
            "{'regexp': {'text': '" + "(".repeat(50_000) + "'}}",
            "{'regexp': {'text': '((a{1000}){1000}){1000}'}}",
            "{'range': {'size': {'gte': '1e999999999'}}}");
    for (String query : queries) {
      assertThatThrownBy(() -> search.ids("{'query': " + query + "}"), "%.40s", query)
          .isInstanceOfSatisfying(
              EngineException.class, error -> assertThat(error.status()).isEqualTo(400));
    }
  }

  @Test
  void script_runsOnlyOnWhatTheOtherClausesLeave() {
    String script = "{\"script\": {\"script\": \"doc['size'].value > 0\"}}";
    assertThat(
            search.ids(
                "{\"query\": {\"bool\": {\"filter\": ["
                    + script
                    + ", {\"exists\": {\"field\": \"size\"}}]}}}"))
        .containsExactly("0", "1");
    assertThatThrownBy(() -> search.ids("{\"query\": " + script + "}"))
        .isInstanceOf(EngineException.class);
  }

  @Test
  void termsLookup_takesItsTermsFromTheDocument() {
    JsonNode body =
        TestSearch.json(
            "{'query': {'bool': {'filter': [{'terms': {'text': {'index': 'lists', 'id': '7', 'path': 'a.b'}}}]}}}");
    assertThat(TermsLookup.within(body))
        .singleElement()
        .satisfies(
            lookup ->
                lookup.fill(Json.bytes(TestSearch.json("{'a': [{'b': 'red'}, {'b': ['owl']}]}"))));
    assertThat(search.run(search.parse(body, Map.of())).ids()).containsExactly("0", "2");
  }

  @Test
  void collapse_getsItsInnerHitsFromASearchForEachGroup() {
    SearchRequest request =
        search.parse("{'collapse': {'field': 'size', 'inner_hits': {'name': 'all'}}}");
    SearchResponse heads = search.run(request).response();
    List<SearchResponse> groups =
        Collapse.groupSearches(request, heads).stream()
            .map(group -> search.run(group).response())
            .toList();
    assertThat(Collapse.expand(request, heads, groups).hits().hits())
        .extracting(hit -> hit.json().at("/inner_hits/all/hits/hits").findValuesAsText("_id"))
        .containsExactly(List.of("0", "1"), List.of("2"));
  }

  /** The fragments are those of Elasticsearch 7 and of both OpenSearch versions. */
  @Test
  void highlight_cutsALongSentenceAtWords() {
    TestSearch harbour =
        TestSearch.of(
            "{}",
            "{'t': ['One fox.', 'The harbour opens at six. Boats from the north bring cod & herring; boats from the south bring oranges. Nobody knows who']}");
    JsonNode answer =
        harbour.answer(
            TestSearch.json(
                "{'query': {'match': {'t': 'fox boats'}}, 'highlight': {'fragment_size': 30, 'fields': {'t': {}}}}"));
    assertThat(answer.at("/hits/hits/0/highlight/t"))
        .extracting(JsonNode::asText)
        .containsExactly(
            "One <em>fox</em>.",
            "<em>Boats</em> from the north bring cod",
            "& herring; <em>boats</em> from the south");
  }
}
