package dev.shardlab.bench.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.bench.support.Benchmarks;
import dev.shardlab.segment.Effort;
import dev.shardlab.simulation.CostModel;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CostFitterTest {
  @Test
  void fit_findsThePricesBehindTheTimes_andLeavesThoseThatNothingUsed() {
    CostModel old = CostModel.fitted();
    List<CostFitter.Sample> samples =
        IntStream.range(0, 20)
            .mapToDouble(step -> 1 << step)
            .mapToObj(
                rows ->
                    new CostFitter.Sample(
                        Map.of(Effort.Unit.REQUESTS, 1.0, Effort.Unit.COLLECTED, rows),
                        90_000 + 70 * rows))
            .toList();
    Map<Effort.Unit, Double> prices = CostFitter.fit(samples, old).nanos();
    assertThat(prices.get(Effort.Unit.REQUESTS)).isCloseTo(90_000, within(2_000.0));
    assertThat(prices.get(Effort.Unit.COLLECTED)).isCloseTo(70, within(2.0));
    assertThat(prices.get(Effort.Unit.MERGED)).isEqualTo(old.nanos().get(Effort.Unit.MERGED));
  }

  @Test
  void heldOutProbes_areNotAmongTheFitted() {
    JsonNode file = Benchmarks.yaml(Probe.class, "probes.yaml");
    assertThat(file.path("check").valueStream())
        .isNotEmpty()
        .doesNotContainAnyElementsOf(file.path("fit"));
  }
}
