package dev.shardlab.bench.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.bench.simulation.Ledger.Entry;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FaultsTest {
  @Test
  void seededRuns_keepEveryPromise_underFaultsThatBite() {
    Tally tally = new Tally();
    Faults.run(1, 12, tally);
    assertThat(tally.violations()).isEmpty();
    assertThat(
            Stream.of(
                    Tally.Event.PROMOTIONS,
                    Tally.Event.FAILOVERS,
                    Tally.Event.PARTIAL_SEARCHES,
                    Tally.Event.INDICES_RECREATED,
                    Tally.Event.REPLICA_CHANGES,
                    Tally.Event.WHOLE_READS_OF_FIXED_DOCUMENTS,
                    Tally.Event.REQUESTS_UNDER_NO_FAULT,
                    Tally.Event.SHARDS_CHECKED)
                .map(tally.counts()::get))
        .allMatch(count -> count > 0);
  }

  @Test
  void seed_givesTheSameTrace_inAnotherJvm() throws IOException {
    Process other =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Faults.class.getName(),
                "--seed=5",
                "--runs=2")
            .redirectErrorStream(true)
            .start();
    String trace = Faults.run(5, 2, new Tally());
    assertThat(new String(other.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .contains("trace " + trace);
    assertThat(Faults.run(6, 2, new Tally())).isNotEqualTo(trace);
  }

  @Test
  void ledger_noticesALostOrStaleWrite_butAllowsOneInDoubt() {
    Ledger ledger = new Ledger();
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
