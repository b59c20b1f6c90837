package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BundledScenariosTest {
  static List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(Path.of(""))) {
      return files.filter(file -> file.toString().endsWith(".yaml")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void aScenario_meetsItsExpectations(Path file) throws IOException {
    String fewerTrials = Files.readString(file).contains("$trials") ? " --set trials=5" : "";

    String fewerEvents = Files.readString(file).contains("$events") ? " --set events=10000" : "";

    Invocation run =
        Invocation.of(Path.of("target"), "", "run " + file + fewerTrials + fewerEvents);

    assertThat(run.err()).isEmpty();
    assertThat(run.out())
        .containsPattern("(The expectation holds|All \\d+ expectations hold)\\.\\R$");
    assertThat(run.status()).isZero();
  }
}
