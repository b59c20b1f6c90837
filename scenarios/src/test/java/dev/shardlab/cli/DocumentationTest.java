package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the examples of the manual. A fenced block with {@code title=NAME} is a file, and a {@code
 * console} block holds commands with their output, in which "..." stands for any lines.
 */
class DocumentationTest {
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)^```(\\w+)(?: title=(\\S+))?\\n(.*?)^```$");
  private static final Pattern COMMAND =
      Pattern.compile("(?ms)^\\$ (?:\\./)?shardlab ([^\\n]*)\\n(.*?)(?=^\\$ |\\z)");

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../README.md",
        "start-dashboard.md",
        "start-search.md",
        "accuracy.md",
        "audit.md",
        "requests.md",
        "caches.md",
        "workloads.md",
        "command-line.md",
        "scenarios.md",
        "data.md",
        "verdicts.md",
        "exact-reduce.md",
        "scripts.md"
      })
  void examples_printWhatThePageShows(String page) throws IOException {
    Path bundled = Files.createDirectories(directory.resolve("scenarios"));
    for (String name : List.of("flights-20-shards.yaml", "shop.csv", "shop-dashboard.ndjson")) {
      Files.copy(Path.of(name), bundled.resolve(name));
    }
    int commands = 0;
    for (MatchResult block :
        BLOCK.matcher(Files.readString(Path.of("..", "docs", page))).results().toList()) {
      if (block.group(2) != null) {
        Files.writeString(directory.resolve(block.group(2)), block.group(3));
      }
      for (MatchResult command :
          COMMAND
              .matcher(block.group(1).equals("console") ? block.group(3) : "")
              .results()
              .toList()) {
        Invocation run =
            Invocation.of(
                directory, "", command.group(1).replace("--out ", "--out " + directory + "/"));
        assertThat(run.out() + run.err()).as(command.group(1)).matches(pattern(command.group(2)));
        commands++;
      }
    }
    assertThat(commands).isPositive();
  }

  /**
   * Servers would take fixed ports. {@code DistributedTest} runs the like of these on free ones.
   */
  @Test
  void commandsForSeveralJvms_parse() throws IOException {
    assertThat(Files.readAllLines(Path.of("..", "docs", "distributed.md")))
        .filteredOn(line -> line.startsWith("./shardlab "))
        .isNotEmpty()
        .allSatisfy(
            line ->
                Main.commandsFor(Terminal.system())
                    .parseArgs(line.replaceAll("^\\S+ | &$", "").split(" ", -1)));
  }

  private static String pattern(String shown) {
    return shown
        .lines()
        .map(line -> line.strip().equals("...") ? "(?s:.*)" : Pattern.quote(line) + "\\R")
        .collect(Collectors.joining());
  }
}
