package dev.shardlab.aggregation.pipeline;

import static dev.shardlab.aggregation.TestAggregator.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.TestAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** The recorded answers are those of OpenSearch 2.19.1 to the same documents and requests. */
class PipelinesTest {
  private static final String MAPPING =
      "{'properties':{'t':{'type':'date'},'v':{'type':'long'},'k':{'type':'keyword'}}}";
  private static final List<Snapshot> SHARDS =
      List.of(
          TestShards.of(
              MAPPING,
              "{'t':'2020-01-01','v':1,'k':'a'}",
              "{'t':'2020-01-02','v':10,'k':'a'}",
              "{'t':'2020-01-05','k':'c'}",
              "{'t':'2020-01-07','v':10,'k':'a'}"),
          TestShards.of(
              MAPPING,
              "{'t':'2020-01-01','v':3,'k':'b'}",
              "{'t':'2020-01-04','v':4,'k':'b'}",
              "{'t':'2020-01-06','v':7,'k':'a'}"));
  private static final String DAYS =
      """
      {"h": {"date_histogram": {"field": "t", "calendar_interval": "day"}, "aggs": {
        "s": {"sum": {"field": "v"}}, "a": {"avg": {"field": "v"}}, "st": {"stats": {"field": "v"}},
        "pc": {"percentiles": {"field": "v", "percents": [50, 99.9]}}, "c": {"cardinality": {"field": "k"}},
        "tk": {"terms": {"field": "k"}, "aggs": {"s": {"sum": {"field": "v"}}}},
        "fl": {"filter": {"term": {"k": "a"}}, "aggs": {"s": {"sum": {"field": "v"}}}}}}}""";

  @ParameterizedTest
  @CsvFileSource(resources = "answers.txt", delimiterString = " => ", quoteCharacter = '`')
  void pipeline_answersAsTheEngineDoes(String pipeline, String expected) {
    if (expected.endsWith("_exception")) {
      assertThatThrownBy(() -> answer(Engine.OS2, pipeline))
          .isInstanceOfSatisfying(
              EngineException.class, error -> assertThat(error.type()).isEqualTo(expected));
    } else {
      assertThat(answer(Engine.OS2, pipeline)).isEqualTo(Json.parse(expected));
    }
  }

  @Test
  void keepValues_readsEmptyBuckets() {
    assertThat(
            answer(Engine.ES7, "{'stats_bucket':{'buckets_path':'h>s','gap_policy':'keep_values'}}")
                .path("count")
                .asInt())
        .isEqualTo(7);
  }

  @Test
  void movingPercentiles_mergeTheSketchesBeforeEachBucket() {
    JsonNode days = answer(Engine.ES8, "{'moving_percentiles':{'buckets_path':'pc','window':2}}");
    assertThat(days.get(0).asText()).isEqualTo("2020-01-01");
    assertThat(days.findValuesAsText("50.0"))
        .containsExactly("2.0", "3.0", "10.0", "4.0", "4.0", "7.0");
  }

  @Test
  void cumulativeCardinality_countsEachValueOnce() {
    assertThat(
            answer(Engine.ES7, "{'cumulative_cardinality':{'buckets_path':'c'}}")
                .findValuesAsText("value"))
        .containsExactly("2", "2", "2", "2", "3", "3", "3");
  }

  @Test
  void normalize_scalesByAllBuckets() {
    assertThat(
            answer(Engine.ES7, "{'normalize':{'buckets_path':'a','method':'rescale_0_100'}}")
                .findValuesAsText("value"))
        .containsExactly("0.0", "100.0", "null", "25.0", "null", "62.5", "100.0");
  }

  @Test
  void pipelineThatAnEngineLacks_isRefusedByName() {
    assertThatThrownBy(() -> answer(Engine.ES8, "{'moving_avg':{'buckets_path':'a'}}"))
        .hasMessageContaining("use moving_fn");
    assertThatThrownBy(
            () -> answer(Engine.OS3, "{'normalize':{'buckets_path':'a','method':'mean'}}"))
        .hasMessageContaining("only Elasticsearch");
  }

  /** A sibling's result or, for each day that is left, the pipeline's result or else the date. */
  private static JsonNode answer(Engine engine, String pipeline) {
    ObjectNode aggs = (ObjectNode) json(DAYS);
    boolean sibling = json(pipeline).fieldNames().next().endsWith("_bucket");
    (sibling ? aggs : aggs.withObject("/h/aggs")).set("x", json(pipeline));
    JsonNode answer = TestAggregator.on(engine).answer(aggs.toString(), SHARDS);
    ArrayNode days = Json.array();
    for (JsonNode day : answer.at("/h/buckets")) {
      days.add(
          day.has("x")
              ? day.get("x")
              : days.textNode(day.path("key_as_string").asText().substring(0, 10)));
    }
    return sibling ? answer.get("x") : days;
  }
}
