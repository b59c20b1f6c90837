package dev.shardlab.metadata;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.json.Wildcards;
import java.util.List;

/**
 * A template of any of the three kinds.
 *
 * @param rank the {@code order} of a legacy template, or the {@code priority} of a composable one
 * @param extras options that are only stored and shown again, such as {@code version}
 */
public record Template(
    Kind kind,
    String name,
    List<String> patterns,
    long rank,
    List<String> components,
    IndexSpec spec,
    JsonNode extras) {
  public enum Kind {
    LEGACY,
    COMPOSABLE,
    COMPONENT
  }

  public static Template parse(Kind kind, String name, JsonNode body, Engine engine) {
    if (name.contains("*") || name.contains(",") || name.startsWith("_")) {
      throw EngineException.badRequest(
          "invalid_index_template_exception",
          "index_template ["
              + name
              + "] invalid, cause [name must not contain '*' or ',', or start with '_']");
    }
    return kind == Kind.LEGACY
        ? Options.read(
            "template", "parse_exception", body, options -> readLegacy(name, options, engine))
        : Options.read(
            "index_template",
            Options.X_CONTENT,
            body,
            options -> readComposable(kind, name, options, engine));
  }

  private static Template readLegacy(String name, Options options, Engine engine) {
    return new Template(
        Kind.LEGACY,
        name,
        patterns(options),
        options.integer("order", 0),
        List.of(),
        IndexSpec.read(options, engine),
        extras(options, "version"));
  }

  private static Template readComposable(Kind kind, String name, Options options, Engine engine) {
    IndexSpec spec =
        requireNonNullElse(
            options.object("template", inner -> IndexSpec.read(inner, engine)), IndexSpec.EMPTY);
    if (kind == Kind.COMPONENT) {
      return new Template(
          kind, name, List.of(), 0, List.of(), spec, extras(options, "version", "_meta"));
    }
    options.unsupported("data_stream");
    long priority = options.wholeNumber("priority", 0);
    return new Template(
        kind,
        name,
        patterns(options),
        priority,
        options.strings("composed_of"),
        spec,
        extras(options, "priority", "version", "_meta"));
  }

  private static List<String> patterns(Options options) {
    List<String> patterns = options.strings("index_patterns");
    if (patterns.isEmpty()) {
      throw EngineException.validation("index patterns are missing");
    }
    return patterns;
  }

  private static JsonNode extras(Options options, String... names) {
    ObjectNode extras = Json.object();
    for (String name : names) {
      extras.set(name, options.node(name));
    }
    return extras.removeNulls();
  }

  boolean matches(String index) {
    return patterns.stream().anyMatch(pattern -> Wildcards.matches(pattern, index));
  }

  /** Whether some name fits a pattern of each. */
  boolean overlaps(Template other) {
    return patterns.stream()
        .anyMatch(mine -> other.patterns.stream().anyMatch(theirs -> overlap(mine, theirs)));
  }

  public ObjectNode toJson(boolean flatSettings) {
    ObjectNode json = extras.deepCopy();
    if (kind != Kind.COMPONENT) {
      patterns.forEach(json.putArray("index_patterns")::add);
    }
    if (kind == Kind.LEGACY) {
      return json.put("order", rank).setAll(spec.toJson(flatSettings));
    }
    if (kind == Kind.COMPOSABLE) {
      components.forEach(json.putArray("composed_of")::add);
    }
    ObjectNode template = spec.toJson(flatSettings).removeIf(JsonNode::isEmpty);
    return template.isEmpty() ? json : json.set("template", template);
  }

  /** When both patterns have a star, some name fits both unless their two ends disagree. */
  private static boolean overlap(String first, String second) {
    if (!first.contains("*") || !second.contains("*")) {
      return Wildcards.matches(first, second) || Wildcards.matches(second, first);
    }
    int head = Math.min(first.indexOf('*'), second.indexOf('*'));
    int tail =
        Math.min(first.length() - first.lastIndexOf('*'), second.length() - second.lastIndexOf('*'))
            - 1;
    return first.regionMatches(0, second, 0, head)
        && first.regionMatches(first.length() - tail, second, second.length() - tail, tail);
  }
}
