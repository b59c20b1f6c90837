package dev.shardlab.input;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of a JSON or YAML file that remembers where it stands, so that an error can name its line.
 *
 * @param lines the line of every value of the file, by JSON pointer
 */
public record Snippet(String file, Map<String, Integer> lines, JsonPointer pointer, JsonNode node) {
  private static final Pattern BRACKETED = Pattern.compile("\\[([^\\[\\]]+)]");

  public static Snippet yaml(TextFile file) {
    return YamlParsing.parse(file);
  }

  /** Reads JSON that starts at this place. */
  public static Snippet json(String text, Place start) {
    return new SnippetParser(start).parse(Json.FACTORY, text);
  }

  /** For a value that has no text of its own, so that every error names this place. */
  public static Snippet of(JsonNode node, Place place) {
    return new Snippet(place.file(), Map.of("", (int) place.line()), JsonPointer.empty(), node);
  }

  public Snippet child(String key) {
    return new Snippet(file, lines, pointer.appendProperty(key), node.path(key));
  }

  public Snippet child(int index) {
    return new Snippet(file, lines, pointer.appendIndex(index), node.path(index));
  }

  /** The same place with another value, such as the one that its variables give. */
  public Snippet with(JsonNode other) {
    return new Snippet(file, lines, pointer, other);
  }

  public Place place() {
    for (JsonPointer at = pointer; at != null; at = at.head()) {
      Integer line = lines.get(at.toString());
      if (line != null) {
        return new Place(file, line);
      }
    }
    return Place.of(file);
  }

  public InputException error(String cause) {
    return place().error(cause);
  }

  /** Reads this object strictly, and puts any refusal on the line that it is about. */
  public <T> T read(String owner, Function<Options, T> reader) {
    return blame(() -> Options.read(owner, Options.PARSING, node, reader));
  }

  /** Runs something that uses this snippet, and puts the engine's refusal on its line. */
  public <T> T blame(Supplier<T> action) {
    try {
      return action.get();
    } catch (EngineException e) {
      String reason = InputException.reason(e);
      throw InputException.isCausedByInput(e) ? locate(reason).error(reason) : e;
    }
  }

  /** The engines bracket what they refuse, so the last such name that is here marks the line. */
  public Place locate(String reason) {
    List<String> names =
        BRACKETED
            .matcher(reason.replaceFirst("did you mean.*", ""))
            .results()
            .map(match -> match.group(1))
            .toList();
    for (int index = names.size() - 1; index >= 0; index--) {
      Snippet found = find(names.get(index));
      if (found != null) {
        return found.place();
      }
    }
    return place();
  }

  private @Nullable Snippet find(String name) {
    if (node.has(name)) {
      return child(name);
    }
    if (node.isTextual() && node.asText().equals(name)) {
      return this;
    }
    Stream<Snippet> children =
        node.isArray()
            ? IntStream.range(0, node.size()).mapToObj(this::child)
            : node.propertyStream().map(entry -> child(entry.getKey()));
    return children
        .map(child -> child.find(name))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }
}
