package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;

class AnalyzeApiTest extends RestFixture {
  @Test
  void explain_showsTheOutputOfEachPartOfAnIndexsAnalyzer() {
    ok(
        "PUT /books {'settings': {'analysis': {'analyzer': {'own': {'char_filter': ['html_strip'], 'tokenizer': 'whitespace', 'filter': ['lowercase', 'stop']}}}}}");
    JsonNode detail =
        ok("GET /books/_analyze {'text': '<b>The</b> End', 'analyzer': 'own', 'explain': true}")
            .path("detail");

    assertThat(detail.path("charfilters"))
        .isEqualTo(json("[{'name': 'html_strip', 'filtered_text': ['The End']}]"));
    assertThat(detail.path("tokenizer").findValuesAsText("token")).containsExactly("The", "End");
    assertThat(detail.at("/tokenfilters/0").findValuesAsText("token"))
        .containsExactly("the", "end");
    assertThat(detail.at("/tokenfilters/1").findValuesAsText("token")).containsExactly("end");
  }

  @Test
  void explain_showsEveryAttributeOfAToken() {
    assertThat(
            ok("GET /_analyze {'text': 'A', 'analyzer': 'standard', 'explain': true}")
                .at("/detail/analyzer/tokens/0"))
        .isEqualTo(
            json(
                "{'token': 'a', 'start_offset': 0, 'end_offset': 1, 'type': '<ALPHANUM>', 'position': 0, 'bytes': '[61]', 'positionLength': 1, 'termFrequency': 1}"));
  }
}
