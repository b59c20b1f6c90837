package dev.shardlab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Output that cannot be written is one line and status 3. */
class LostOutputTest {
  private static final String SEARCH = "{\"aggs\": {\"n\": {\"terms\": {\"field\": \"n\"}}}}";

  @TempDir Path directory;

  @BeforeEach
  void writeInputs() throws IOException {
    Files.writeString(directory.resolve("data.csv"), "n\n1\n");
    Files.writeString(directory.resolve("a.console"), "GET /\n".repeat(100));
  }

  @ParameterizedTest
  @Timeout(60)
  @ValueSource(
      strings = {
        "--help",
        "--version",
        "serve --port 0",
        "run DIR/a.console",
        "run DIR/a.console --format json",
        "measure DIR/data.csv --query -",
        "measure DIR/data.csv --query - --format json"
      })
  void closedStandardOutput(String commandLine) throws IOException {
    OutputStream closed = new FileOutputStream(directory.resolve("out").toFile());
    closed.close();
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(SEARCH.getBytes(UTF_8)),
            new PrintWriter(new StandardOutput(closed), false, UTF_8),
            new PrintWriter(err),
            Map.of());

    int status =
        Main.execute(terminal, commandLine.replace("DIR", directory.toString()).split(" "));

    assertThat(err.toString())
        .startsWith("shardlab: cannot write to standard output: Stream Closed")
        .hasLineCount(1);
    assertThat(status).isEqualTo(3);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void reportOnAFullDisk() throws IOException {
    Path report = Files.createDirectory(directory.resolve("report"));
    Path page = Files.createSymbolicLink(report.resolve("report.html"), Path.of("/dev/full"));

    Invocation run = Invocation.of(directory, SEARCH, "measure data.csv --query - --out " + report);
    Files.delete(page);

    assertThat(run.err())
        .startsWith("shardlab: report: cannot write the report there: ")
        .hasLineCount(1);
    assertThat(run.status()).isEqualTo(3);
  }
}
