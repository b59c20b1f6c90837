package dev.shardlab.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.segment.ShardStore;
import dev.shardlab.segment.TestShards;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What the recorded answers cannot show: the Elasticsearch builds that were asked run no scripts.
 */
class RuntimeFieldsTest {
  private static final String MAPPING =
      "{'properties': {'n': {'type': 'long'}, 'k': {'type': 'keyword'}}}";
  private static final TestSearch SEARCH =
      new TestSearch(
          Engine.ES8,
          List.of(
              TestShards.segments(
                  MAPPING,
                  List.of(
                      List.of("{'n': 1, 'k': 'a'}", "{'n': 2, 'k': 'b'}"),
                      List.of("{'k': 'c'}", "{'n': 4, 'k': 'a'}")))));
  private static final String SUM = "'size': 0, 'aggs': {'it': {'sum': {'field': 'x'}}}";
  private static final String TWICE = "emit(2 * doc[`n`].value)";

  private static ObjectNode body(String rest, String... namesTypesAndScripts) {
    ObjectNode body = (ObjectNode) TestSearch.json("{" + rest + "}");
    for (int i = 0; i < namesTypesAndScripts.length; i += 3) {
      body.withObjectProperty("runtime_mappings")
          .putObject(namesTypesAndScripts[i])
          .put("type", namesTypesAndScripts[i + 1])
          .put("script", namesTypesAndScripts[i + 2].replace('`', '"'));
    }
    return body;
  }

  private static double sum(JsonNode body) {
    return SEARCH.answer(body).at("/aggregations/it/value").asDouble();
  }

  private static void assertRefused(JsonNode body, String reason) {
    assertThatThrownBy(() -> SEARCH.answer(body))
        .isInstanceOf(EngineException.class)
        .hasStackTraceContaining(reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        SUM,
        "'sort': 'x'",
        "'fields': ['x']",
        "'docvalue_fields': ['x']",
        "'post_filter': {'range': {'x': {'gt': 2}}}",
        "'aggs': {'it': {'sum': {'script': {'source': 'doc[params.f].size()', 'params': {'f': 'x'}}}}}",
        "'aggs': {'it': {'top_hits': {'sort': 'x', 'size': 9}}}"
      })
  void aScript_failsOnlyOnTheDocumentsThatTheQueryLetsThrough(String rest) {
    assertRefused(body(rest, "x", "long", TWICE), "doesn't have a value");
    assertThat(
            SEARCH
                .answer(body(rest + ", 'query': {'exists': {'field': 'n'}}", "x", "long", TWICE))
                .at("/hits/total/value")
                .asInt())
        .isPositive();
  }

  @Test
  void onScriptErrorContinue_leavesTheDocumentWithoutAValue() {
    ObjectNode body = body(SUM, "x", "long", TWICE);
    body.withObject("/runtime_mappings/x").put("on_script_error", "continue");

    assertThat(sum(body)).isEqualTo(14);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "emit($(`n`, 10))",
        "emit(field(`n`).get(10) + field(`n`).get(1, 0))",
        "if (field(`n`).isEmpty()) emit(10); for (v in field(`n`)) emit(v)"
      })
  void fieldFunctions_giveAFallback_andSayWhatTheyRead(String script) {
    assertThat(sum(body(SUM, "x", "long", script))).isEqualTo(17);
    assertThat(sum(body(SUM, "x", "long", script.replace("`n`", "`unmapped`")))).isEqualTo(40);
    assertThat(SEARCH.parse(body(SUM, "x", "long", script), Map.of()).reads().map(FieldRead::name))
        .containsOnly("n");
  }

  @Test
  void aField_followsTheDefinitionOfOneThatItReads() {
    assertThat(sum(body(SUM, "x", "long", "emit(doc[`y`].value + 1)", "y", "long", "emit(1)")))
        .isEqualTo(8);
    assertThat(sum(body(SUM, "x", "long", "emit(doc[`y`].value + 1)", "y", "long", "emit(2)")))
        .isEqualTo(12);
  }

  @Test
  void aFilterOnOne_staysOutOfTheQueryCache_whichKnowsAFieldByItsName() {
    SearchRequest request =
        SEARCH.parse(
            body(
                "'query': {'bool': {'filter': [{'query_string': {'query': 'n:>1 AND n:<9'}}, {'terms': {'n': [3, 4]}}]}}",
                "n",
                "long",
                "emit(3)"),
            Map.of());

    ShardSearch.Outcome outcome =
        ShardSearch.query(request, SEARCH.shards().get(0), SearchEnvironment.of(Engine.ES8, 0, 0));

    assertThat(outcome.result().total()).isEqualTo(4);
    assertThat(outcome.filters().used()).isEmpty();
  }

  @Test
  void mistakes_areRefusedByName() {
    assertRefused(
        body(SUM, "x", "long", "emit(doc[`y`].value)", "y", "long", "emit(doc[`x`].value)"),
        "x -> y -> x");
    assertRefused(body(SUM, "x", "long", "return 1"), "must call emit");
    assertRefused(body(SUM, "x", "long", "emit(1.5)"), "must emit a whole number");
    assertRefused(body(SUM, "x", "double", "emit(Math.random())"), "random numbers");
    assertRefused(body(SUM, "x", "composite", "emit(1)"), "composite");
  }

  @Test
  void whatOneDocumentEmits_andChainsOfFields_haveLimits() {
    assertThat(sum(body(SUM, "x", "long", "for (int i = 0; i < 100; i++) emit(1)"))).isEqualTo(400);
    assertRefused(body(SUM, "x", "long", "for (int i = 0; i < 101; i++) emit(1)"), "100 values");
    assertRefused(
        body(
            "'fields': ['x']",
            "x",
            "keyword",
            "String s = `a`; for (int i = 0; i < 14; i++) s += s; for (int i = 0; i < 65; i++) emit(s)"),
        "1048576 characters");
    String[] chain =
        IntStream.range(0, 6)
            .boxed()
            .flatMap(
                i ->
                    Stream.of(
                        "x".repeat(i + 1),
                        "long",
                        i == 5 ? "emit(1)" : "emit(doc[`" + "x".repeat(i + 2) + "`].value)"))
            .toArray(String[]::new);
    assertRefused(body(SUM, chain), "too many dependent fields");
  }

  @Test
  void aSearch_readsWhatItsScriptsRead() {
    SearchRequest request =
        SEARCH.parse(
            body(
                SUM,
                "x",
                "long",
                "emit(doc[`y`].value)",
                "y",
                "long",
                TWICE,
                "idle",
                "long",
                "emit(doc[`k`].size())"),
            Map.of());

    assertThat(request.reads().map(FieldRead::name)).containsExactly("n");
  }

  @Test
  void oneInAMapping_isNotMappedDynamically_andCanBeReplacedOrRemoved() {
    ShardStore store =
        TestShards.store(
            Engine.ES8, "{}", "{'dynamic': 'strict', 'runtime': {'x': {'type': 'long'}}}");
    TestShards.index(store, "1", "{'x': [5, 'five', '6']}");
    List<Double> sums = new ArrayList<>();
    for (String update :
        List.of("{}", "{'x': {'type': 'long', 'script': 'emit(2)'}}", "{'x': null}")) {
      store.update(store.mapping().merge(TestSearch.json("{'runtime': " + update + "}")));
      sums.add(
          new TestSearch(Engine.ES8, List.of(store.refresh()))
              .answer(body(SUM))
              .at("/aggregations/it/value")
              .asDouble());
    }

    assertThat(sums).containsExactly(11.0, 2.0, 0.0);
    assertThat(store.mapping().toJson()).isEqualTo(TestSearch.json("{'dynamic': 'strict'}"));
  }
}
