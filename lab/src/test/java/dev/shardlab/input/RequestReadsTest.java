package dev.shardlab.input;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.generate.GeneratedDataset;
import dev.shardlab.input.generate.Generator;
import dev.shardlab.json.Json;
import dev.shardlab.lab.Lab;
import dev.shardlab.query.ParseContext;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.search.SearchRequest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestReadsTest {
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
    reads(json(search))
        .selection(IndexDefinition.parse(json(MAPPING), Place.of("mapping")))
        .prune(document);
    assertThat(document).isEqualTo(json(kept));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'query':{'term':{'b':1}}}",
        "{'query':{'query_string':{'query':'x'}}}",
        "{'aggs':{'x':{'max':{'field':'b'}}}}",
        "{'aggs':{'x':{'top_hits':{}}}}",
        "{'aggs':{'x':{'max':{'script':'try { return doc.b.value } catch (Exception e) { return 0 }'}}}}"
      })
  void searchOfWhatWasNotLoaded_isAnError(String search) {
    Generator generator = Generator.named("weblogs", 10);
    RequestReads reads = reads(json("{'aggs':{'x':{'terms':{'field':'url'}}}}"));
    try (Lab lab = new Lab(ClusterOptions.defaults(), Progress.SILENT)) {
      lab.loader()
          .load(
              "logs",
              new GeneratedDataset(
                  "logs",
                  generator,
                  IndexDefinition.EMPTY.withTypes(generator.types()),
                  10,
                  1,
                  reads),
              1,
              null,
              List.of());
      assertThat(lab.send("POST", "/logs/_search", json(search).toString()).text())
          .contains("is read, but was not loaded");
    }
  }

  @Test
  void definition_takesTheAnswerOfARealClusterWithoutItsHousekeeping() {
    IndexDefinition definition =
        MappingFile.parse(
                Snippet.of(
                    json(
                        "{'logs':{'mappings':"
                            + MAPPING
                            + ",'settings':{'index':{'uuid':'u','number_of_shards':'3','version':{'created':'1'}}}}}"),
                    Place.of("mapping")))
            .merged();
    assertThat(definition.shards()).isEqualTo(3);
    assertThat(definition.settings().size()).isEqualTo(1);
    assertThat(definition.fields()).containsOnlyKeys("alias");
  }

  private static JsonNode json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }

  static RequestReads reads(JsonNode search) {
    return RequestReads.of(
        SearchRequest.parse(
                search, Map.of("size", "0"), new ParseContext(Engine.ES7, StoredScripts.NONE))
            .reads());
  }
}
