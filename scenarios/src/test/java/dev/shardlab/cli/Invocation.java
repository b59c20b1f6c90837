package dev.shardlab.cli;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.json.Json;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;

/** One run of the command line, in this JVM. */
record Invocation(int status, String out, String err) {
  /** Whether a job lasts long enough to show its progress depends on the machine. */
  private static final String PROGRESS = "(?m)^.* \\[[#-]+] +\\d+%, about \\d+ s left\\R";

  /** Arguments that name a file in the directory get its path, and the output loses it again. */
  static Invocation of(Path directory, String input, String commandLine) {
    return of(directory, input, commandLine, Map.of());
  }

  static Invocation of(
      Path directory, String input, String commandLine, Map<String, String> environment) {
    String[] arguments =
        Pattern.compile("'([^']*)'|[^ ]+")
            .matcher(commandLine)
            .results()
            .map(word -> requireNonNullElse(word.group(1), word.group()))
            .map(
                word ->
                    word.matches("[\\w./-]+") && Files.isRegularFile(directory.resolve(word))
                        ? directory.resolve(word).toString()
                        : word)
            .toArray(String[]::new);
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.execute(
            new Terminal(
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                new PrintWriter(out),
                new PrintWriter(err),
                environment),
            arguments);
    return new Invocation(
        status,
        out.toString().replace(directory + "/", ""),
        err.toString().replaceAll(PROGRESS, "").replace(directory + "/", ""));
  }

  JsonNode json() {
    assertThat(err).isEmpty();
    return Json.parse(out);
  }

  void assertRefused(String message) {
    assertThat(err).startsWith("shardlab: " + message).hasLineCount(1);
    assertThat(status).isEqualTo(2);
  }
}
