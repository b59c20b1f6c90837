package dev.shardlab.metadata;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.IngestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.json.Wildcards;
import dev.shardlab.settings.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    ObjectNode extras = extras(options, "priority", "version", "_meta");
    if (options.has("template")) {
      extras.putObject("template"); // Shown even if it is empty.
    }
    if (options.has("data_stream")) {
      extras.set(
          "data_stream", options.object("data_stream", stream -> readDataStream(stream, engine)));
    }
    long priority = options.wholeNumber("priority", 0);
    return new Template(
        kind, name, patterns(options), priority, options.strings("composed_of"), spec, extras);
  }

  /** With its defaults, as the engine shows it. */
  private static JsonNode readDataStream(Options options, Engine engine) {
    ObjectNode json = Json.object();
    if (engine.has(IngestTraits.CUSTOM_TIMESTAMP_FIELD)) {
      String field = options.object("timestamp_field", inner -> inner.requiredString("name"));
      Settings.checkDepth(requireNonNullElse(field, ""));
      json.putObject("timestamp_field")
          .put("name", requireNonNullElse(field, DataStream.DEFAULT_TIMESTAMP_FIELD));
      return json;
    }
    for (String name : List.of("hidden", "allow_custom_routing")) {
      if (options.flag(name, false)) {
        options.unsupported(name);
      }
      json.put(name, false);
    }
    options.unsupported("failure_store");
    return json;
  }

  /** Null unless it makes data streams. */
  @Nullable String timestampField() {
    return extras.has("data_stream")
        ? extras.at("/data_stream/timestamp_field/name").asText(DataStream.DEFAULT_TIMESTAMP_FIELD)
        : null;
  }

  private static List<String> patterns(Options options) {
    List<String> patterns = options.strings("index_patterns");
    if (patterns.isEmpty()) {
      throw EngineException.validation("index patterns are missing");
    }
    return patterns;
  }

  private static ObjectNode extras(Options options, String... names) {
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
