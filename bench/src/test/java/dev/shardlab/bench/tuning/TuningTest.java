package dev.shardlab.bench.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.bench.support.Server;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.simulation.SimulationOptions;
import org.junit.jupiter.api.Test;

class TuningTest {
  @Test
  void mixedRun_countsWhatTheFourEnginesCounted() {
    try (Cluster cluster = Cluster.start(ClusterOptions.defaults())) {
      assertThat(MixedRun.on(Server.of(cluster), "mixed", 1, 1_000))
          .last()
          .isEqualTo(new MixedRun.Counts(706, 617));
    }
  }

  @Test
  void everyExperiment_runsOnASimulation_andLeavesNoIndex() {
    try (Cluster cluster =
        Cluster.start(ClusterOptions.defaults().simulated(SimulationOptions.defaults()))) {
      try (Experiments experiments =
          new Experiments(
              Server.of(cluster), () -> cluster.simulation().elapsed().toNanos(), "test")) {
        experiments.load(200);
        for (JsonNode row : Experiments.ALL.path("rows")) {
          Experiments.Reading reading = experiments.run(row, 1);

          assertThat(reading.searchMillis()).as(row.path("name").asText()).isPositive();
          assertThat(reading.writeMillis() > 0).isEqualTo(row.has("writes"));
        }
      }
      assertThat(cluster.state().indices()).isEmpty();
    }
  }
}
