package dev.shardlab.aggregation.metric;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.aggregation.TestAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The integer shortcuts must give every digit that the engines' compensated loop gives. */
class SummaryCollectorTest {
  private static final String MAPPING =
      """
      {"properties": {"whole": {"type": "long"}, "decimal": {"type": "double"}, "part": {"type": "byte"}}}
      """;

  @ParameterizedTest
  @ValueSource(ints = {8, 21, 24, 31, 41, 43, 52})
  void wholeNumbers_ofAnySize_sumAsTheSameDoublesDo(int bits) {
    Random random = new Random(bits);
    String[] docs =
        random
            .longs(2500, -(1L << (bits - 2)), 1L << bits)
            .mapToObj(
                value ->
                    "{\"whole\": %d, \"decimal\": %d, \"part\": %d}"
                        .formatted(value, value, value & 1))
            .toArray(String[]::new);
    List<Snapshot> shards = List.of(TestShards.of(MAPPING, docs));
    String request =
        "{'all': {'extended_stats': {'field': 'FIELD'}}, 'parts': {'terms': {'field': 'part'}, 'aggs': {'each': {'extended_stats': {'field': 'FIELD'}}}}}";
    TestAggregator aggregator = TestAggregator.on(Engine.ES7);
    assertThat(aggregator.answer(request.replace("FIELD", "whole"), shards))
        .isEqualTo(aggregator.answer(request.replace("FIELD", "decimal"), shards));
  }

  @Test
  void sum_isCompensated() {
    assertThat(Sums.of(Collections.nCopies(10, 0.1), Double::doubleValue)).isEqualTo(1.0);
  }

  @Test
  void sum_thatOverflows_staysInfinite() {
    assertThat(Sums.of(List.of(1e308, 1e308, -1e308, 1.0), Double::doubleValue))
        .isEqualTo(Double.POSITIVE_INFINITY);
  }
}
