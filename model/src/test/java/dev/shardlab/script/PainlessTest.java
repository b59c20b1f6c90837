package dev.shardlab.script;

import static dev.shardlab.aggregation.TestAggregator.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** The recorded answers are those of OpenSearch 2.19.1 for the same document. */
class PainlessTest {
  private static final String MAPPING =
      """
      {'properties':{'n':{'type':'long'},'f':{'type':'double'},'small':{'type':'float'},'flag':{'type':'boolean'},
        'k':{'type':'keyword'},'tags':{'type':'keyword'},'many':{'type':'integer'},'none':{'type':'long'},
        'ip':{'type':'ip'},'at':{'type':'geo_point'},'t':{'type':'date'},'old':{'type':'date'}}}""";
  private static final String DOCUMENT =
      """
      {'n':10,'f':2.5,'small':0.1,'flag':true,'k':'Hello World','tags':['b','a'],'many':[7,1,4],'ip':'10.0.0.1',
       'at':{'lat':48.5,'lon':2.25},'t':'2021-03-04T17:06:07Z','old':'1969-12-30T22:45:10Z'}""";
  private static final JsonNode PARAMS =
      json("{'factor':1.5,'whole':7,'list':[1,2],'map':{'a':3},'field':'k'}");
  private static final Snapshot SHARD = shard(Engine.OS2);

  @ParameterizedTest
  @CsvFileSource(resources = "answers.txt", delimiterString = " => ", quoteCharacter = '`')
  void script_answersAsTheEngineDoes(String source, String expected) {
    if (expected.endsWith(" error")) {
      assertThatThrownBy(() -> run(source, SHARD)).hasMessage(expected);
    } else {
      assertThat(run(source, SHARD)).isEqualTo(Json.parse(expected));
    }
  }

  @Test
  void newerEngines_haveNoJodaMethods() {
    assertThat(run("doc.t.value.dayOfWeek + ' ' + doc.t.value", shard(Engine.OS3)).asText())
        .isEqualTo("THURSDAY 2021-03-04T17:06:07Z");
    assertThatThrownBy(() -> run("doc.t.value.millis", shard(Engine.OS3)))
        .hasMessage("runtime error");
  }

  private static Snapshot shard(Engine engine) {
    return TestShards.segments(engine, MAPPING, List.of(List.of(DOCUMENT)));
  }

  private static JsonNode run(String line, Snapshot shard) {
    String source = line.replaceFirst("^expression: ", "");
    DocScript script =
        new Script(source, source.equals(line) ? "painless" : "expression", PARAMS).bind(shard);
    script.segment(0);
    return Json.parse(script.runAsJson(0).toString());
  }
}
