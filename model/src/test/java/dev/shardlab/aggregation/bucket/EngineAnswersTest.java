package dev.shardlab.aggregation.bucket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.TestAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Odd cases on four documents. The counts are those that the real engines gave. */
class EngineAnswersTest {
  private static final List<Snapshot> SHARD =
      List.of(
          TestShards.of(
              """
              {'properties': {'n': {'type': 'integer'}, 'f': {'type': 'float'}, 'at': {'type': 'date'},
                'span': {'type': 'integer_range'}, 'stay': {'type': 'date_range'}, 'spot': {'type': 'geo_point'}}}
              """,
              """
              {'n': [9, 7], 'f': 0.7, 'at': '2024-03-01T10:00:00Z', 'spot': [2.3, 48.9],
               'span': [{'gte': 1, 'lte': 12}, {'gte': 8, 'lt': 30}], 'stay': {'gte': '2024-03-01', 'lte': '2024-03-03'}}
              """,
              "{'n': 40, 'f': 0.1, 'at': '2024-03-02T23:30:00Z', 'span': {'gte': 25, 'lte': 31}, 'spot': [13.4, 52.5]}",
              "{'n': 1, 'f': 0.9, 'at': '2024-03-04T01:00:00Z', 'stay': {'gte': '2024-03-03'}, 'spot': [2.4, 48.8], '_doc_count': 5}",
              "{'n': 42, 'at': '2024-03-04T02:00:00Z'}"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ES7 | 6           | {'range': {'field': 'f', 'ranges': [{'from': 0.7}]}}
          OS3 | 5           | {'range': {'field': 'f', 'ranges': [{'from': 0.7}]}}
          ES8 | 6           | {'range': {'field': 'n', 'ranges': [{'to': 7.5}]}}
          ES7 | 7 2         | {'composite': {'sources': [{'n': {'histogram': {'field': 'n', 'interval': 10}}}]}}
          ES8 | 6 2         | {'composite': {'sources': [{'n': {'histogram': {'field': 'n', 'interval': 10}}}]}}
          ES7 | 1 1 2 1     | {'histogram': {'field': 'span', 'interval': 10}}
          ES7 | 1 6 5 5     | {'date_histogram': {'field': 'stay', 'calendar_interval': 'day', 'hard_bounds': {'min': '2024-03-02', 'max': '2024-03-05'}}}
          ES7 | 0 1 0 1     | {'date_histogram': {'field': 'at', 'calendar_interval': 'day', 'time_zone': '+01:00', 'hard_bounds': {'max': '2024-03-04'}, 'extended_bounds': {'min': '2024-02-29'}}}
          ES7 | 1 0 0 1 0 6 | {'auto_date_histogram': {'field': 'at', 'buckets': 6}}
          ES7 | 7           | {'geohash_grid': {'field': 'spot', 'precision': 1, 'bounds': {'top_left': [2, 49], 'bottom_right': [3, 48]}}}
          OS3 | 6           | {'geohash_grid': {'field': 'spot', 'precision': 1, 'bounds': {'top_left': [2, 49], 'bottom_right': [3, 48]}}}
          ES7 | 1 7         | {'geo_distance': {'field': 'spot', 'origin': [2.3, 48.9], 'unit': 'km', 'ranges': [{'from': 0, 'to': 1000}, {'to': 5}]}}
          OS3 | 7 1         | {'geo_distance': {'field': 'spot', 'origin': [2.3, 48.9], 'unit': 'km', 'ranges': [{'from': 0, 'to': 1000}, {'to': 5}]}}
          ES7 | 7 2         | {'variable_width_histogram': {'field': 'n', 'buckets': 2}}
          """)
  void docCounts_areTheEngines(Engine engine, String counts, String request) {
    assertThat(buckets(TestAggregator.on(engine), request).findValuesAsText("doc_count"))
        .containsExactly(counts.split(" "));
  }

  @Test
  void aVariableWidthBucket_givesItsChildrenTheWrongDocuments_butNotInTheTruth() {
    String request =
        "{'variable_width_histogram': {'field': 'n', 'buckets': 2}, 'aggs': {'m': {'max': {'field': 'n'}}}}";
    assertThat(buckets(TestAggregator.on(Engine.ES7), request).findValuesAsText("value"))
        .containsExactly("40.0", "42.0");
    assertThat(buckets(TestAggregator.on(Engine.ES7).truth(), request).findValuesAsText("value"))
        .containsExactly("9.0", "42.0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ES7 | has a decimal part | {'range': {'field': 'n', 'ranges': [{'to': 7.5}]}}
          ES8 | unknown field [interval] | {'date_histogram': {'field': 'at', 'interval': 'day'}}
          ES7 | as a calendar interval | {'date_histogram': {'field': 'at', 'calendar_interval': '2d'}}
          ES7 | could not read back | {'composite': {'sources': [{'d': {'date_histogram': {'field': 'at', 'fixed_interval': '1d', 'format': 'yyyy'}}}]}}
          ES7 | Missing value for [after.n] | {'composite': {'sources': [{'n': {'terms': {'field': 'n'}}}], 'after': {'m': 1}}}
          ES7 | only be used inside | {'reverse_nested': {}}
          """)
  void aBadRequest_isRefusedWithItsCause(Engine engine, String cause, String request) {
    assertThatThrownBy(() -> buckets(TestAggregator.on(engine), request))
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'date_histogram': {'field': 'at', 'fixed_interval': '1ms', 'time_zone': 'Europe/Paris'}}",
        "{'histogram': {'field': 'n', 'interval': 1, 'extended_bounds': {'min': -1e300}}}",
        "{'histogram': {'field': 'n', 'interval': 0.1}, 'aggs': {'h': {'histogram': {'field': 'f', 'interval': 1, 'extended_bounds': {'min': 0, 'max': 400}}}}}",
        "{'date_histogram': {'field': 'stay', 'calendar_interval': 'year', 'min_doc_count': 1}}",
        "{'composite': {'size': 2000000000, 'sources': [{'n': {'terms': {'field': 'n'}}}]}}"
      })
  void aFloodOfBuckets_isCutShort(String request) {
    assertThatThrownBy(() -> buckets(TestAggregator.on(Engine.ES7), request))
        .isInstanceOfSatisfying(
            EngineException.class,
            e -> assertThat(e.type()).isEqualTo("too_many_buckets_exception"));
  }

  private static JsonNode buckets(TestAggregator aggregator, String request) {
    return aggregator.answer("{'it': " + request + "}", SHARD).at("/it/buckets");
  }
}
