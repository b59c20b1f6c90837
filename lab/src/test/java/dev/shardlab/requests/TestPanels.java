package dev.shardlab.requests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.Viewer;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Reads made-up files, which write {@code `} for a quote. */
public final class TestPanels {
  public static final Viewer VIEWER = Viewer.at(Engine.ES7, Instant.parse("2026-03-02T00:00:00Z"));

  private TestPanels() {}

  public static JsonNode json(String text) {
    return Json.parse(text.replace('`', '"'));
  }

  public static RequestFiles read(String... texts) {
    RequestFiles files = new RequestFiles();
    for (String text : texts) {
      files.add("file", new ByteArrayInputStream(text.replace('`', '"').getBytes(UTF_8)));
    }
    return files;
  }

  public static List<Panel> panels(String text) {
    return read(text).panels(VIEWER);
  }

  /** The body of a panel's one search, read again so that a long equals an int. */
  public static JsonNode body(Panel panel) {
    assertThat(panel.problems()).isEmpty();
    assertThat(panel.searches()).hasSize(1);
    return Json.parse(panel.searches().get(0).body().toString());
  }

  /** A text with a few pieces dropped, repeated or replaced by characters that mean something. */
  public static String mangle(String text, String alphabet, Random random) {
    StringBuilder mangled = new StringBuilder(text);
    for (int edits = 1 + random.nextInt(3); edits > 0 && !mangled.isEmpty(); edits--) {
      int start = random.nextInt(mangled.length());
      int end = Math.min(mangled.length(), start + random.nextInt(8));
      String[] replacements = {
        "",
        mangled.substring(start, end).repeat(2),
        String.valueOf(alphabet.charAt(random.nextInt(alphabet.length())))
      };
      mangled.replace(start, end, replacements[random.nextInt(replacements.length)]);
    }
    return mangled.toString();
  }

  /** So many rounds, or as many times more as {@code mangled.rounds} says. */
  public static IntStream rounds(int count) {
    return IntStream.range(0, count * Integer.getInteger("mangled.rounds", 1));
  }

  public static Random random() {
    return new Random(Long.getLong("mangled.seed", 1));
  }
}
