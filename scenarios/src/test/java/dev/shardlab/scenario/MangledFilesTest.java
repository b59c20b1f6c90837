package dev.shardlab.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.input.InputException;
import dev.shardlab.input.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A scenario or Console script with a slip in it is read, or refused with its place. */
class MangledFilesTest {
  private static final int ROUNDS = Integer.getInteger("mangled.rounds", 25);
  private static final Pattern TOKEN = Pattern.compile("[\\w.]+|\\{[^{}]*}|\\[[^\\[\\]]*]|\\W");
  private static final List<String> ODDITIES =
      List.of(
          "",
          "\n",
          "\t",
          "\"",
          "'",
          "\"\"\"",
          "\\",
          "{",
          "}",
          "[",
          "{}",
          "[]",
          "[null]",
          "null",
          "-1",
          "0",
          "1e999",
          ".nan",
          "2147483647",
          "99999999999999999999",
          "999999999999d",
          "$",
          "${",
          "$x",
          "*a",
          "&a ",
          "!!binary ",
          "? ",
          "---",
          "#",
          "/*",
          "%",
          "@",
          "\0",
          "[".repeat(5000));
  private static final TextFile CONSOLE =
      new TextFile(
          "a.console",
          """
          # A comment
          PUT /books/_doc/1?refresh=true
          {"text": \"""two
          lines\""", /* inside */ "n": [1, 2.5]} // after

          POST _bulk
          {"index": {"_index": "books"}}
          {"n": 1}

          curl -s -X POST "localhost:9200/books/_search?q=n:1" \\
            -H 'Content-Type: application/json' -d '{"size": 0}'
          """);

  @Test
  void noSlip_givesAStackTrace() throws IOException {
    List<TextFile> files = new ArrayList<>(List.of(CONSOLE, CONSOLE, CONSOLE));
    ScenarioSchemaTest.samples().forEach(path -> files.add(TextFile.read(path)));
    files.forEach(MangledFilesTest::read);
    SplittableRandom random = new SplittableRandom(Long.getLong("mangled.seed", 1));
    Map<String, String> defects = new TreeMap<>();
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      for (TextFile file : files) {
        List<MatchResult> tokens = TOKEN.matcher(file.text()).results().toList();
        MatchResult token = tokens.get(random.nextInt(tokens.size()));
        String oddity = ODDITIES.get(random.nextInt(ODDITIES.size()));
        String before = file.text().substring(0, token.start());
        try {
          read(new TextFile(file.name(), before + oddity + file.text().substring(token.end())));
        } catch (InputException e) {
          refused++;
        } catch (RuntimeException | StackOverflowError e) {
          defects.put(e.toString(), file.name() + ":" + before.lines().count() + " with " + oddity);
        }
      }
    }
    assertThat(defects).isEmpty();
    assertThat(refused).isPositive().isLessThan(ROUNDS * files.size());
  }

  private static void read(TextFile file) {
    new ScenarioReader(Map.of(), UnaryOperator.identity()).read(file, Path.of(""));
  }
}
