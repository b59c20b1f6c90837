package dev.shardlab.input;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.json.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestFieldsTest {
  private static final String MAPPING = "{'properties':{'alias':{'type':'alias','path':'b'}}}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'aggs':{'b':{'terms':{'field':'a.keyword','size':3}}}}                          | {'a':1}
      {'aggs':{'x':{'sum':{'field':'alias'}}}}                                         | {'b':2}
      {'aggs':{'x':{'sum':{'field':'o.p'}}}}                                           | {'o':[{'p':3}]}
      {'query':{'bool':{'must':[{'range':{'a':{'gt':1}}},{'exists':{'field':'o'}}]}}}  | {'a':1,'o':[{'p':3,'q':4}]}
      {'aggs':{'x':{'filters':{'filters':{'one':{'term':{'b':1}}}}}}}                  | {'b':2}
      {'aggs':{'x':{'composite':{'sources':[{'k':{'terms':{'field':'b'}}}]}}}}         | {'b':2}
      {'aggs':{'x':{'top_hits':{'sort':['a',{'b':'desc'}]}}}}                          | {'a':1,'b':2}
      {'query':{'multi_match':{'query':'x','fields':['a^2']}}}                         | {'a':1}
      {'aggs':{'x':{'sum':{'script':'doc[\\'b\\'].value'}}}}                           | {'b':2}
      {'aggs':{'x':{'sum':{'script':'doc[params.f].value'}}}}                          | {'a':1,'b':2,'size':0,'o':[{'p':3,'q':4}]}
      {'query':{'query_string':{'query':'x'}}}                                         | {'a':1,'b':2,'size':0,'o':[{'p':3,'q':4}]}
      """)
  void selection_keepsWhatTheRequestReads(String search, String kept) {
    JsonNode document = json("{'a':1,'b':2,'size':0,'o':[{'p':3,'q':4}]}");
    RequestFields.of(List.of(json(search)))
        .selection(IndexDefinition.parse(json(MAPPING), Place.of("mapping")))
        .prune(document);
    assertThat(document).isEqualTo(json(kept));
  }

  @Test
  void definition_takesTheAnswerOfARealClusterWithoutItsHousekeeping() {
    IndexDefinition definition =
        IndexDefinition.parse(
            json(
                "{'logs':{'mappings':"
                    + MAPPING
                    + ",'settings':{'index':{'uuid':'u','number_of_shards':'3','version':{'created':'1'}}}}}"),
            Place.of("mapping"));
    assertThat(definition.shards()).isEqualTo(3);
    assertThat(definition.settings().size()).isEqualTo(1);
    assertThat(definition.fields()).containsOnlyKeys("alias");
  }

  private static JsonNode json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }
}
