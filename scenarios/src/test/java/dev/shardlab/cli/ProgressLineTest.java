package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Iterator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  @Test
  void quickJob_showsNothing() {
    assertThat(shown(true, 100)).isEmpty();
  }

  @Test
  void log_getsALineEveryTenSeconds() {
    assertThat(shown(false, 2_000).lines())
        .containsExactly(
            "Reading big.csv [##------------------] 10%, about 18 s left",
            "Reading big.csv [############--------] 60%, about 8 s left");
  }

  @Test
  void terminal_isLeftClean() {
    assertThat(shown(true, 1_000)).contains("\rReading big.csv [").matches("[^\\n]*\\r +\\r");
  }

  private static String shown(boolean terminal, long millisPerTenth) {
    StringWriter err = new StringWriter();
    Iterator<Long> nanos = Stream.iterate(0L, now -> now + millisPerTenth * 1_000_000).iterator();
    ProgressLine line = new ProgressLine(new PrintWriter(err), terminal, nanos::next);
    IntStream.rangeClosed(0, 10).forEach(done -> line.update("Reading data/big.csv", done, 10));
    return err.toString();
  }
}
