package dev.shardlab.aggregation.metric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.aggregation.TestAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.List;
import org.junit.jupiter.api.Test;

class BoxplotTest {
  private static final List<Snapshot> SHARDS =
      List.of(
          TestShards.of(
              "{'properties': {'n': {'type': 'long'}}}",
              "{'n': [-90, 1, 2, 3, 4]}",
              "{'n': [5, 6, 9, 70]}"));
  private static final String REQUEST = "{'box': {'boxplot': {'field': 'n'}}}";

  @Test
  void whiskers_stopBeforeTheOutliers() {
    assertThat(TestAggregator.on(Engine.ES8).answer(REQUEST, SHARDS).get("box"))
        .isEqualTo(
            TestAggregator.json(
                "{'min': -90.0, 'max': 70.0, 'q1': 2.0, 'q2': 4.0, 'q3': 6.0, 'lower': 1.0, 'upper': 9.0}"));
  }

  @Test
  void openSearch_doesNotKnowIt() {
    assertThatThrownBy(() -> TestAggregator.on(Engine.OS2).answer(REQUEST, SHARDS))
        .hasMessageContaining("Unknown aggregation type [boxplot]");
  }
}
