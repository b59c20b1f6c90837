package dev.shardlab.script;

import static dev.shardlab.aggregation.TestAggregator.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.TestAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.segment.ShardReader;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  private static final String MAPPING =
      "{'properties':{'n':{'type':'long'},'f':{'type':'double'},'k':{'type':'keyword'}}}";
  private static final Snapshot SHARD =
      TestShards.segments(
          MAPPING,
          List.of(
              List.of("{'n':[3,5],'f':0.5,'k':'a'}", "{'n':8,'k':'b'}"),
              List.of("{'n':9,'f':2,'k':'c'}")));

  @Test
  void storedScript_equalsItsSource() {
    StoredScripts stored =
        StoredScripts.NONE.with(
            "twice",
            StoredScripts.parse(
                json("{'script':{'lang':'painless','source':'_value * params.by'}}")));
    assertThat(Script.parse(json("{'id':'twice','params':{'by':2}}"), stored))
        .isEqualTo(
            Script.parse(
                json("{'inline':'_value * params.by','params':{'by':2}}"), StoredScripts.NONE));
    assertThatThrownBy(() -> Script.parse(json("{'id':'twice'}"), stored.without("twice")))
        .hasMessageContaining("unable to find script [twice]");
  }

  @Test
  void fileScript_pointsToStoredScripts() {
    assertThatThrownBy(() -> Script.parse(json("{'file':'old'}"), StoredScripts.NONE))
        .hasMessageContaining("PUT _scripts/<id>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "doc['n'].value / 1024",
        "_value * 2",
        "def x = doc.f.value; return x + _score",
        "doc.f.empty ? 0 : doc.f.value",
        "if (doc.n.value > 1) { return 1 } else { return 2.5 }"
      })
  void numericScript_isKnownToBeOne(String source) {
    assertThat(Script.of(source).bind(SHARD).isNumeric()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "doc.n",
        "doc.k.value",
        "if (doc.n.value > 1) { return 1 }",
        "doc.f.empty ? null : 1"
      })
  void scriptThatMayGiveSomethingElse_isNotNumeric(String source) {
    assertThat(Script.of(source).bind(SHARD).isNumeric()).isFalse();
  }

  /** Taking a number out of a list hides its type from the compiler. */
  @Test
  void typedNodes_agreeWithDynamicOnes() {
    List<String> numbers =
        List.of(
            "7",
            "-3",
            "2147483647",
            "16777217L",
            "-9000000000L",
            "0.1f",
            "16777216f",
            "2.5",
            "-1e300");
    List<String> operators = List.of("+", "-", "*", "/", "%", "<", ">=", "==");
    Random random = new Random(1);
    for (int i = 0; i < 400; i++) {
      Object[] parts = {
        numbers.get(random.nextInt(9)),
        operators.get(random.nextInt(3)),
        numbers.get(random.nextInt(9)),
        operators.get(random.nextInt(8)),
        numbers.get(random.nextInt(9))
      };
      String typed = "(%s %s %s) %s %s".formatted(parts);
      assertThat(Script.of(typed).bind(SHARD).run(0))
          .as(typed)
          .isEqualTo(
              Script.of("([%s][0] %s [%s][0]) %s [%s][0]".formatted(parts)).bind(SHARD).run(0));
    }
  }

  @Test
  void random_followsTheSeedAndIsNotCached() {
    Script script = Script.of("Math.random()");
    assertThat(script.bind(ShardReader.of(SHARD), 1).run(0))
        .isEqualTo(script.bind(ShardReader.of(SHARD), 1).run(0))
        .isNotEqualTo(script.bind(ShardReader.of(SHARD), 2).run(0));
    assertThat(script.isDeterministic()).isFalse();
    assertThat(Script.of("doc['random'].value").isDeterministic()).isTrue();
  }

  @Test
  void returnedText_isNeverAJump() {
    assertThat(Script.of("for (x in [1]) { return 'break' } 'after'").bind(SHARD).run(0))
        .isEqualTo("break");
  }

  @Test
  void aggregations_runScriptsOverDocumentsAndValues() {
    JsonNode answer =
        TestAggregator.on(Engine.OS2)
            .answer(
                """
        {"halves": {"sum": {"script": "doc['n'].value / 2"}},
         "doubled": {"sum": {"field": "n", "script": "_value * 2"}},
         "lists": {"value_count": {"script": "doc['n']"}},
         "guarded": {"avg": {"script": "doc.f.empty ? null : doc.f.value"}},
         "upper": {"terms": {"field": "k", "script": "_value.toUpperCase()"}}}""",
                List.of(SHARD));
    assertThat(answer.findValuesAsText("value")).containsExactly("9.0", "50.0", "4", "1.25");
    assertThat(answer.findValuesAsText("key")).containsExactly("A", "B", "C");
  }

  @Test
  void updateScript_changesACopyAndKeepsTheOrderOfKeys() {
    ObjectNode before =
        (ObjectNode) json("{'op':'index','_source':{'z':1,'tags':['a'],'gone':true}}");
    Script script =
        Script.of(
            "ctx._source.z += 2; ctx._source.tags.add('b'); ctx._source.remove('gone'); ctx._source.a = [:]; ctx.op = 'noop'");
    assertThat(UpdateScript.run(script, before))
        .hasToString(json("{'op':'noop','_source':{'z':3,'tags':['a','b'],'a':{}}}").toString());
    assertThat(before.at("/_source/z").asInt()).isEqualTo(1);
  }
}
