package dev.shardlab.aggregation.hits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.Doc;
import dev.shardlab.aggregation.TestAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopMetricsTest extends AggregationContract {
  private static final String MAPPING =
      "{'properties': {'host': {'type': 'keyword'}, 'ip': {'type': 'ip'}}}";
  private static final List<Snapshot> GAUGES =
      List.of(
          TestShards.of(
              MAPPING,
              "{'at': '2026-01-01', 'host': 'elm', 'cpu.load': 9}",
              "{'at': '2026-01-03', 'host': 'oak', 'cpu.load': 5}"),
          TestShards.of(
              MAPPING,
              "{'at': '2026-01-02', 'host': 'elm', 'cpu.load': 1, 'ip': '::1', 'up': true, 'f': 0.1}"));

  @Override
  protected List<Case> cases() {
    return Stream.of(
            Case.of(
                "{'top_metrics': {'sort': {'id': 'desc'}, 'metrics': [{'field': 'price'}, {'field': 'kind', 'missing': 'none'}, {'field': 'count'}]}}",
                docs -> first(docs, Comparator.comparing(Doc::id).reversed(), 1)),
            Case.of(
                "{'top_metrics': {'sort': 'id', 'size': 4, 'metrics': [{'field': 'price'}, {'field': 'kind', 'missing': 'none'}, {'field': 'count'}]}}",
                docs -> first(docs, Comparator.comparing(Doc::id), 4)))
        .map(one -> one.onlyOn(Engine.ES7, Engine.ES8))
        .toList();
  }

  @Test
  void eachValue_isShownInItsFieldsFormat() {
    String request =
        "{'it': {'top_metrics': {'sort': 'at', 'size': 2, 'metrics': [{'field': 'at'}, {'field': 'ip'}, {'field': 'up'}, {'field': 'f'}, {'field': 'absent'}]}}}";

    assertThat(answer(request, GAUGES).at("/it/top/1"))
        .isEqualTo(
            TestAggregator.json(
                """
        {'sort': ['2026-01-02T00:00:00.000Z'],
         'metrics': {'at': '2026-01-02T00:00:00.000Z', 'ip': '::1', 'up': 'true', 'f': 0.10000000149011612, 'absent': null}}"""));
  }

  @Test
  void aLastValue_ordersAList_andFeedsAPipeline() {
    JsonNode hosts =
        answer(
            """
        {'it': {'terms': {'field': 'host', 'order': {'has>last[cpu.load]': 'desc'}}, 'aggs': {
          'has': {'filter': {'exists': {'field': 'cpu.load'}}, 'aggs': {
            'last': {'top_metrics': {'sort': {'at': 'desc'}, 'size': 1, 'metrics': {'field': 'cpu.load'}}}}},
          'twice': {'bucket_script': {'buckets_path': {'x': 'has>last[cpu.load]'}, 'script': 'params.x * 2'}}}}}""",
            GAUGES);

    assertThat(hosts.findValuesAsText("key")).containsExactly("oak", "elm");
    assertThat(hosts.findValuesAsText("value")).containsExactly("10.0", "2.0");
  }

  /** The example of Elasticsearch's reference. */
  @Test
  void fractions_sortApartFromWholeNumbers_butNotInTheTruth() {
    List<Snapshot> indices =
        List.of(TestShards.of("{}", "{'s': 1}"), TestShards.of("{}", "{'s': 3.5}"));
    String request = "{'it': {'top_metrics': {'sort': 's', 'metrics': {'field': 's'}}}}";

    assertThat(answer(request, indices).at("/it/top/0/sort/0").asDouble()).isEqualTo(3.5);
    assertThat(
            TestAggregator.on(Engine.ES8)
                .truth()
                .answer(request, indices)
                .at("/it/top/0/sort/0")
                .asDouble())
        .isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      top_metrics_max_size | {'top_metrics': {'sort': 'at', 'size': 11, 'metrics': {'field': 'at'}}}
      only sort by numbers | {'top_metrics': {'sort': 'host', 'metrics': {'field': 'at'}}}
      exactly one sort     | {'top_metrics': {'sort': ['at', 'f'], 'metrics': {'field': 'at'}}}
      Required [metrics]   | {'top_metrics': {'sort': 'at'}}
      if [size] is [1]     | {'terms': {'field': 'host', 'order': {'t.at': 'asc'}}, 'aggs': {'t': {'top_metrics': {'sort': 'at', 'size': 2, 'metrics': {'field': 'at'}}}}}
      """)
  void aBadRequest_isRefusedWithItsCause(String cause, String request) {
    assertThatThrownBy(() -> answer("{'it': " + request + "}", GAUGES)).hasMessageContaining(cause);
  }

  @Test
  void moreThanAThousandMetrics_areRefused() {
    String metrics = String.join(",", Collections.nCopies(1001, "{'field': 'at'}"));

    assertThatThrownBy(
            () ->
                answer(
                    "{'it': {'top_metrics': {'sort': 'at', 'metrics': [" + metrics + "]}}}",
                    GAUGES))
        .hasMessageContaining("from 1 to 1000 fields");
  }

  private static JsonNode answer(String request, List<Snapshot> shards) {
    return TestAggregator.on(Engine.ES8).answer(request, shards);
  }

  private static Object first(List<Doc> docs, Comparator<Doc> order, int size) {
    return Map.of("top", docs.stream().sorted(order).limit(size).map(TopMetricsTest::row).toList());
  }

  private static Object row(Doc doc) {
    Map<String, Object> metrics =
        new HashMap<>(
            Map.of("price", doc.price(), "kind", doc.kind() == null ? "none" : doc.kind()));
    metrics.put("count", doc.count());
    return Map.of("sort", List.of(doc.id()), "metrics", metrics);
  }
}
