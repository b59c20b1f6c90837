package dev.shardlab.scenario;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.input.InputException;
import dev.shardlab.input.TextFile;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The limits of docs/limits.md that a file can pass. */
@Tag("limits")
class FileLimitsTest {
  static Stream<Arguments> pastALimit() {
    String values = IntStream.range(0, 101).boxed().toList().toString();
    return Stream.of(
        Arguments.of("alias", "a.yaml", "variables: {a: &a [1], b: [*a, *a]}\nsteps: []"),
        Arguments.of("200", "a.yaml", "variables: " + "[".repeat(201) + "]".repeat(201)),
        Arguments.of(
            "200", "a.console", "GET /_search\n" + "{\"a\":".repeat(201) + "1" + "}".repeat(201)),
        Arguments.of(
            "10000 combinations",
            "a.yaml",
            "steps: [{measure: {index: a, sweep: {a: %1$s, b: %1$s}, search: {from: $a, size: $b}}}]"
                .formatted(values)));
  }

  @ParameterizedTest(name = "{0} in {1}")
  @MethodSource
  void pastALimit(String named, String name, String text) {
    ScenarioReader reader = new ScenarioReader(Map.of(), UnaryOperator.identity());
    assertThatThrownBy(() -> reader.read(new TextFile(name, text), Path.of("")))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(named);
  }

  @Test
  void fileOverItsSize_isRefused(@TempDir Path folder) throws IOException {
    Path path = folder.resolve("a.yaml");
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      file.setLength(1L << 30);
    }
    assertThatThrownBy(() -> TextFile.read(path))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("100 MB");
  }
}
