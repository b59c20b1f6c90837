package dev.shardlab.console;

import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.TextFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads a whole script before any of it runs, so that a typo stops it at once. */
public final class ConsoleScript {
  private static final Pattern REQUEST_LINE =
      Pattern.compile(
          "(?i)(GET|POST|PUT|DELETE|HEAD)\\h+([^\\s{#][^\\n]{0,4095}?)(?=\\h+[{#]|\\h+//|\\h*(\\n|$))");
  private static final Pattern FENCE = Pattern.compile("```\\w*");

  private ConsoleScript() {}

  /**
   * @param directory where curl's {@code @file} bodies are
   */
  public static List<ConsoleRequest> parse(String text, Place start, Path directory) {
    ScriptCursor cursor = new ScriptCursor(text, start);
    List<ConsoleRequest> requests = new ArrayList<>();
    for (cursor.skipBlanks(); !cursor.atEnd(); cursor.skipBlanks()) {
      Place place = cursor.place();
      MatchResult line = cursor.take(REQUEST_LINE);
      if (line != null) {
        requests.add(
            new ConsoleRequest(
                place,
                line.group(1).toUpperCase(Locale.ROOT),
                ConsoleRequest.targetOf(line.group(2), false),
                RequestBodies.read(cursor)));
      } else if (cursor.take(Curl.START) != null) {
        requests.add(new Curl(place, directory).parse(ShellWords.read(cursor)));
      } else if (cursor.take(FENCE) == null) {
        throw place.error(unexpected(cursor.restOfLine()));
      }
    }
    if (requests.isEmpty()) {
      throw start.error("there are no requests in this script");
    }
    return requests;
  }

  /** The one body in a query or mapping file: bare, after its request line, or in curl. */
  public static Snippet body(TextFile file) {
    if (file.isYaml()) {
      return Snippet.yaml(file);
    }
    Place start = new Place(file.name(), 1);
    List<ConsoleRequest.Value> values =
        isScript(file)
            ? parse(file.text(), start, Path.of("")).stream()
                .flatMap(request -> request.values().stream())
                .toList()
            : RequestBodies.readAll(file.text(), start);
    if (values.size() != 1) {
      throw (values.isEmpty() ? Place.of(file.name()) : values.get(1).place())
          .error("expected one JSON object, found " + values.size());
    }
    return values.get(0).parse();
  }

  /** Whether it starts with a request line or a curl command, rather than with a body. */
  public static boolean isScript(TextFile file) {
    ScriptCursor cursor = new ScriptCursor(file.text(), new Place(file.name(), 1));
    cursor.skipBlanks();
    return startsRequest(cursor) || cursor.sees(FENCE);
  }

  /** The JSON values of a file that has nothing else. */
  public static List<Snippet> values(TextFile file) {
    Place start = new Place(file.name(), 1);
    return file.text().stripLeading().startsWith("[")
        ? List.of(Snippet.json(file.text(), start))
        : RequestBodies.readAll(file.text(), start).stream()
            .map(ConsoleRequest.Value::parse)
            .toList();
  }

  static boolean startsRequest(ScriptCursor cursor) {
    return cursor.sees(REQUEST_LINE) || cursor.sees(Curl.START);
  }

  private static String unexpected(String line) {
    if (line.startsWith("}")) {
      return "there is one closing bracket too many";
    }
    String hint =
        line.startsWith("{")
            ? ". If this is a pasted response, delete it"
            : line.matches("(title|steps|variables|cluster):.*")
                ? ". If this is a scenario, end its name with .yaml"
                : "";
    return "expected a request such as GET index/_search, a curl command or a # comment, found "
        + InputException.quote(line)
        + hint;
  }
}
