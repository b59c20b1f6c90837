package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mistakes and accidents of the real engines on one made-up shard, with what each answered. */
class EngineFaultsTest extends RestFixture {
  private static final List<String> WORDS =
      List.of("pear", "apple", "fig", "kiwi", "lime", "date", "plum", "nut", "yam");

  @ParameterizedTest
  @CsvSource({"ES7, 9.5", "OS2, 4.5"})
  void sortByScaledFloat_losesHits_onceTheyAreNotCounted(Engine engine, double first) {
    loadOn(engine);
    assertThat(firstSortValue("'sort': {'price': 'desc'}, 'track_total_hits': false"))
        .isEqualTo(first);
    assertThat(firstSortValue("'sort': {'price': 'desc'}, 'query': {'prefix': {'k': 'k'}}"))
        .isEqualTo(9.5);
  }

  @Test
  void aDelete_takesADocumentNumber() {
    loadOn(Engine.ES7);
    assertThat(firstSortValue("'sort': {'_doc': 'desc'}")).isEqualTo(9);
  }

  @ParameterizedTest
  @CsvSource({"ES7, 3", "OS2, 0"})
  void minOfAnUnmappedField_emptiesItsParent_unlessItIsDeferred(Engine engine, int count) {
    loadOn(engine);
    String min = ", 'aggs': {'m': {'min': {'field': 'absent'}}}";
    assertThat(answer("'filter': {'term': {'k': 'k1'}}" + min, "/doc_count").asInt())
        .isEqualTo(count);
    assertThat(answer("'terms': {'field': 'n'}" + min, "/buckets/0/doc_count").asInt()).isOne();
  }

  @ParameterizedTest
  @CsvSource({"ES7", "ES8", "OS2"})
  void rareTerms_countRepeatedNumbers_andLoseTheirLimitInARewrite(Engine engine) {
    loadOn(engine);
    assertThat(
            answer("'rare_terms': {'field': 'twice', 'max_doc_count': 2}", "/buckets/0/doc_count")
                .asInt())
        .isEqualTo(2);
    String rare = "'rare_terms': {'field': 'k', 'max_doc_count': 9}";
    assertThat(answer(rare, "/buckets")).hasSize(2);
    assertThat(
            answer(
                rare + ", 'aggs': {'f': {'filter': {'exists': {'field': 'absent'}}}}", "/buckets"))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"ES7, 10, nut", "ES8, 10, kiwi", "OS2, 8, plum"})
  void significantTerms_haveTheEnginesBackgroundInAGap_andItsTies(
      Engine engine, int background, String first) {
    loadOn(engine);
    assertThat(
            answer(
                    "'histogram': {'field': 'n', 'interval': 1}, 'aggs': {'s': {'significant_terms': {'field': 'k'}}}",
                    "/buckets/1/s/bg_count")
                .asInt())
        .isEqualTo(background);
    assertThat(
            ok("GET /t/_search {'query': {'range': {'n': {'gt': 2}}}, 'aggs': {'a': {'significant_terms': {'field': 'word', 'min_doc_count': 1, 'size': 1}}}}")
                .at("/aggregations/a/buckets/0/key")
                .asText())
        .isEqualTo(first);
  }

  @ParameterizedTest
  @CsvSource({"ES7", "OS2"})
  void autoDateHistogram_reducesItsChildrenTwice(Engine engine) {
    loadOn(engine);
    String histogram = "'auto_date_histogram': {'field': 'at'}, 'aggs': {'c': {%s}}";
    assertThat(
            answer(histogram.formatted("'top_hits': {'from': 1}"), "/buckets/0/c/hits/hits/0/_id")
                .asText())
        .isEqualTo("3");
    assertThat(
            answer(
                    histogram.formatted("'terms': {'field': 'word', 'size': 1, 'shard_size': 1}"),
                    "/buckets/0/c/doc_count_error_upper_bound")
                .asInt(-1))
        .isZero();
  }

  @Test
  void aShardOfDeletedDocuments_suggestsNothing() {
    ok("PUT /t/_doc/1?refresh {'title': 'blue'}");
    String suggest =
        "GET /t/_search {'suggest': {'s': {'text': 'bleu', 'term': {'field': 'title'}}}}";
    assertThat(ok(suggest).at("/suggest/s/0/options")).hasSize(1);
    ok("DELETE /t/_doc/1?refresh");
    assertThat(ok(suggest).at("/suggest/s/0/options")).isEmpty();
  }

  @Test
  void highlighting_passesOverAddresses_andShowsATextWithoutWords() {
    switchTo(Engine.ES8);
    ok(
        "PUT /t {'mappings': {'properties': {'ip': {'type': 'ip'}, 'title': {'type': 'text', 'analyzer': 'stop'}}}}");
    ok("PUT /t/_doc/1?refresh {'ip': '192.168.1.9', 'title': 'and'}");
    String search =
        "GET /t/_search {'query': {'terms': {'ip': ['192.168.1.9']}}, 'highlight': {%s, 'fields': {'title': {}}}}";
    assertThat(ok(search.formatted("'require_field_match': false")).at("/hits/hits")).hasSize(1);
    assertThat(
            ok(search.formatted("'type': 'plain', 'no_match_size': 15"))
                .at("/hits/hits/0/highlight/title/0")
                .asText())
        .isEqualTo("and");
  }

  @ParameterizedTest
  @CsvSource({"ES7, zeta b alpha mid tag", "ES8, alpha b mid tag zeta"})
  void ignoredFields_areListedInTheEnginesOrder(Engine engine, String order) {
    switchTo(engine);
    ok(
        "PUT /t {'mappings': {'dynamic_templates': [{'all': {'match': '*', 'mapping': {'type': 'keyword', 'ignore_above': 1}}}]}}");
    ok("PUT /t/_doc/1?refresh {'tag': 'xx', 'zeta': 'xx', 'alpha': 'xx', 'b': 'xx', 'mid': 'xx'}");
    assertThat(ok("GET /t/_search").at("/hits/hits/0/_ignored").valueStream().map(JsonNode::asText))
        .containsExactly(order.split(" ", -1));
  }

  @Test
  void aGetThatReadsNothingStored_showsNoRouting() {
    ok("PUT /t/_doc/1?routing=a {'k': 'a'}");
    assertThat(ok("GET /t/_doc/1?routing=a").has("_routing")).isTrue();
    assertThat(ok("GET /t/_doc/1?routing=a&_source=false").has("_routing")).isFalse();
  }

  private void loadOn(Engine engine) {
    switchTo(engine);
    ok(
        "PUT /t {'settings': {'refresh_interval': -1}, 'mappings': {'properties': {'k': {'type': 'keyword'}, 'word': {'type': 'keyword'}, 'price': {'type': 'scaled_float', 'scaling_factor': 100}}}}");
    for (int n = 0; n < WORDS.size(); n++) {
      ok(
          "PUT /t/_doc/%1$d {'n': %1$d, 'k': 'k%2$d', 'word': '%3$s', 'twice': [%1$d, %1$d], 'price': %4$d.5, 'at': '2024-01-01'}"
              .formatted(n, n % 2, WORDS.get(n), n + 1));
      if (n == 4) {
        ok("DELETE /t/_doc/1");
      }
    }
    ok("POST /t/_refresh");
  }

  private double firstSortValue(String options) {
    return ok("GET /t/_search {'size': 2, " + options + "}").at("/hits/hits/0/sort/0").asDouble();
  }

  private JsonNode answer(String aggregation, String path) {
    return ok("GET /t/_search {'aggs': {'a': {" + aggregation + "}}}").at("/aggregations/a" + path);
  }
}
