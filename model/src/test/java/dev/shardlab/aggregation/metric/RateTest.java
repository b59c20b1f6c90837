package dev.shardlab.aggregation.metric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.Doc;
import dev.shardlab.aggregation.TestAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RateTest extends AggregationContract {
  /** A day that the clocks shorten by an hour lies in this month in Paris. */
  private static final List<Snapshot> MARCH =
      List.of(TestShards.of("{}", "{'at': '2026-03-10', 'n': 1486, '_doc_count': 62}"));

  @Override
  protected List<Case> cases() {
    return Stream.of(
            monthly("'unit': 'year'", (docs, days) -> docs.size() * 12.0),
            monthly(
                "'unit': 'day', 'field': 'price'",
                (docs, days) -> docs.stream().mapToDouble(Doc::price).sum() / days),
            monthly(
                "'field': 'sizes', 'mode': 'value_count'",
                (docs, days) -> docs.stream().mapToInt(doc -> doc.sizes().size()).sum()))
        .map(one -> one.onlyOn(Engine.ES7, Engine.ES8))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      2    | {'date_histogram': {'field': 'at', 'calendar_interval': 'month'}, 'aggs': {'r': {'rate': {'unit': 'day'}}}}
      2    | {'date_histogram': {'field': 'at', 'calendar_interval': 'month', 'time_zone': 'Europe/Paris'}, 'aggs': {'r': {'rate': {'field': 'n', 'unit': 'hour'}}}}
      2    | {'composite': {'sources': [{'m': {'date_histogram': {'field': 'at', 'calendar_interval': 'month'}}}]}, 'aggs': {'r': {'rate': {'unit': 'day'}}}}
      124  | {'date_histogram': {'field': 'at', 'fixed_interval': '30s'}, 'aggs': {'r': {'rate': {'unit': 'minute'}}}}
      434  | {'date_histogram': {'field': 'at', 'calendar_interval': 'day'}, 'aggs': {'t': {'terms': {'field': 'n', 'order': {'r': 'desc'}}, 'aggs': {'r': {'rate': {'unit': 'week'}}}}}}
      """)
  void aRate_isForTheLengthOfItsBucket(double rate, String request) {
    assertThat(
            TestAggregator.on(Engine.ES8)
                .answer("{'it': " + request + "}", MARCH)
                .findValue("r")
                .path("value")
                .asDouble())
        .isCloseTo(rate, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      inside a date histogram  | {'rate': {}}
      month-based rate unit    | {'date_histogram': {'field': 'at', 'fixed_interval': '30d'}, 'aggs': {'r': {'rate': {'unit': 'month'}}}}
      not its direct parent    | {'date_histogram': {'field': 'at', 'calendar_interval': 'month'}, 'aggs': {'t': {'terms': {'field': 'n'}, 'aggs': {'r': {'rate': {'unit': 'day'}}}}}}
      only supported with field | {'date_histogram': {'field': 'at', 'calendar_interval': 'day'}, 'aggs': {'r': {'rate': {'mode': 'sum'}}}}
      exactly one date histogram | {'composite': {'sources': [{'n': {'terms': {'field': 'n'}}}]}, 'aggs': {'r': {'rate': {}}}}
      """)
  void aRateWithNoLength_isRefused(String cause, String request) {
    assertThatThrownBy(() -> TestAggregator.on(Engine.ES8).answer("{'it': " + request + "}", MARCH))
        .hasMessageContaining(cause);
  }

  private static Case monthly(String options, ToDoubleBiFunction<List<Doc>, Integer> rate) {
    return Case.of(
        "{'date_histogram': {'field': 'at', 'calendar_interval': 'month', 'min_doc_count': 1}, 'aggs': {'r': {'rate': {"
            + options
            + "}}}}",
        docs -> {
          Map<YearMonth, List<Doc>> months =
              new TreeMap<>(
                  docs.stream()
                      .collect(
                          Collectors.groupingBy(
                              doc ->
                                  YearMonth.from(
                                      Instant.ofEpochMilli(doc.at()).atZone(ZoneOffset.UTC)))));
          return Map.of(
              "buckets",
              months.entrySet().stream()
                  .map(
                      month ->
                          Map.of(
                              "r",
                              Map.of(
                                  "value",
                                  rate.applyAsDouble(
                                      month.getValue(), month.getKey().lengthOfMonth()))))
                  .toList());
        });
  }
}
