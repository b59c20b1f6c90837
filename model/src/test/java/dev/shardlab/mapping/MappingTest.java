package dev.shardlab.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.segment.TestShards;
import org.junit.jupiter.api.Test;

class MappingTest {
  private final Mapping mapping =
      TestShards.mapping(
          Engine.ES7,
          "{'analysis.analyzer.close': {'tokenizer': 'whitespace', 'position_increment_gap': 0}}",
          """
          {'properties': {
            'title': {'type': 'text', 'analyzer': 'close',
                      'fields': {'raw': {'type': 'keyword'}, 'hash': {'type': 'murmur3'}}},
            'heading': {'type': 'alias', 'path': 'title.raw'},
            'items': {'type': 'nested', 'properties': {'parts': {'type': 'nested'}, 'box.n': {'type': 'long'}}}
          }}""");

  @Test
  void field_followsAliases_andKnowsItsNestedScope() {
    assertThat(mapping.field("heading").path()).isEqualTo("title.raw");
    assertThat(mapping.field("heading").sourcePath()).isEqualTo("title");
    assertThat(mapping.field("items.box.n").nestedPath()).isEqualTo("items");
    assertThat(mapping.nestedParent("items.parts.x")).isEqualTo("items.parts");
    assertThat(mapping.field("title.other")).isNull();
    assertThat(mapping.field("items.box")).isNull();
  }

  @Test
  void aTypeThatCannotBeSearched_isMappedButRefusedOnUse() {
    assertThat(mapping.matching("title*")).containsOnlyKeys("title", "title.raw");
    assertThatThrownBy(() -> mapping.field("title.hash"))
        .hasMessageContaining("of type [murmur3] is not supported");
  }

  @Test
  void text_needsFielddata_andTakesItsAnalyzersGap() {
    assertThatThrownBy(mapping.field("title")::requireDocValues)
        .hasMessageContaining("set fielddata=true on [title]");
    assertThat(mapping.field("title").textSearch().positionGap()).isZero();
  }

  @Test
  void itsOwnJson_parsesAndMergesToTheSameMapping() {
    assertThat(mapping.merge(mapping.toJson())).isSameAs(mapping);
    assertThat(Mapping.parse(mapping.toJson(), mapping.settings(), Engine.ES7).toJson())
        .isEqualTo(mapping.toJson());
  }

  @Test
  void analyze_countsOffsetsAndPositionsAcrossTexts() {
    JsonNode answer =
        AnalyzeRequest.answer(Json.parse(TestShards.json("{'text': ['A b', 'C']}")), mapping);
    assertThat(answer.path("tokens").path(2))
        .hasToString(
            TestShards.json(
                "{'token':'c','start_offset':4,'end_offset':5,'type':'<ALPHANUM>','position':102}"));
  }
}
