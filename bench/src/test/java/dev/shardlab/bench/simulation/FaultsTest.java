package dev.shardlab.bench.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.bench.simulation.WriteLedger.Entry;
import dev.shardlab.bench.support.Benchmarks;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FaultsTest {
  @Test
  void seededRuns_keepEveryPromise_underFaultsThatBite() {
    FaultRunResults results = new FaultRunResults();
    Faults.run(1, 12, results);
    assertThat(results.violations()).isEmpty();
    assertThat(
            Stream.of(
                    FaultRunResults.Event.PROMOTIONS,
                    FaultRunResults.Event.FAILOVERS,
                    FaultRunResults.Event.PARTIAL_SEARCHES,
                    FaultRunResults.Event.INDICES_RECREATED,
                    FaultRunResults.Event.REPLICA_CHANGES,
                    FaultRunResults.Event.WHOLE_READS_OF_FIXED_DOCUMENTS,
                    FaultRunResults.Event.REQUESTS_UNDER_NO_FAULT,
                    FaultRunResults.Event.SHARDS_CHECKED)
                .map(results.counts()::get))
        .allMatch(count -> count > 0);
  }

  @Test
  void seed_givesTheSameTrace_inAnotherJvm() throws IOException {
    Process other =
        new ProcessBuilder(
                Benchmarks.java(
                    List.of("-XX:TieredStopAtLevel=1"), Faults.class, "--seed=5", "--runs=2"))
            .redirectErrorStream(true)
            .start();
    String trace = Faults.run(5, 2, new FaultRunResults());
    assertThat(new String(other.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .contains("trace " + trace);
    assertThat(Faults.run(6, 2, new FaultRunResults())).isNotEqualTo(trace);
  }

  @Test
  void ledger_noticesALostOrStaleWrite_butAllowsOneInDoubt() {
    WriteLedger ledger = new WriteLedger();
    ledger.add(new Entry(0, "a", false, Duration.ofSeconds(0), Duration.ofSeconds(1), true));
    ledger.add(new Entry(1, "a", false, Duration.ofSeconds(2), null, false));
    ledger.add(new Entry(2, "a", false, Duration.ofSeconds(3), Duration.ofSeconds(4), true));
    assertThat(
            Stream.of(Set.<Long>of(), Set.of(0L), Set.of(1L), Set.of(2L), Set.of(1L, 2L))
                .map(
                    shown ->
                        ledger
                            .wrongIds(shown, id -> true, entry -> entry.acknowledged() != null)
                            .isEmpty()))
        .containsExactly(false, false, true, true, false);
  }
}
