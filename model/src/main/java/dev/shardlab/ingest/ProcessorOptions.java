package dev.shardlab.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.Trait;
import dev.shardlab.json.JavaValues;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * The options of a processor or a pipeline. The engines read these more strictly than other
 * requests, and word their errors differently, so {@code json.Options} does not fit.
 */
public final class ProcessorOptions {
  private final @Nullable String type;
  private final JsonNode json;
  private final Engine engine;
  private final Set<String> read = new HashSet<>();

  /** {@code type} is null for a pipeline's own options. */
  public ProcessorOptions(@Nullable String type, JsonNode json, Engine engine) {
    this.type = type;
    this.json = json;
    this.engine = engine;
  }

  public boolean engineHas(Trait trait) {
    return engine.has(trait);
  }

  /** Null if the option is absent or JSON null. */
  public @Nullable JsonNode node(String name) {
    read.add(name);
    return json.hasNonNull(name) ? json.get(name) : null;
  }

  public JsonNode required(String name) {
    JsonNode value = node(name);
    if (value == null) {
      throw invalid(name, "required property is missing");
    }
    return value;
  }

  public String string(String name) {
    return typed(name, required(name), JsonNode::isTextual, "string").asText();
  }

  public String string(String name, String fallback) {
    return node(name) == null ? fallback : string(name);
  }

  public @Nullable String optionalString(String name) {
    return node(name) == null ? null : string(name);
  }

  public boolean flag(String name, boolean fallback) {
    return node(name) == null
        ? fallback
        : typed(name, required(name), JsonNode::isBoolean, "boolean").asBoolean();
  }

  /** A flag that only some engines have. */
  public boolean flag(Trait trait, String name) {
    return engineHas(trait) && flag(name, false);
  }

  public boolean ignoresMissing() {
    return flag("ignore_missing", false);
  }

  public List<JsonNode> list(String name) {
    return typed(name, required(name), JsonNode::isArray, "list").valueStream().toList();
  }

  public List<String> strings(String name) {
    return list(name).stream()
        .map(value -> typed(name, value, JsonNode::isTextual, "string").asText())
        .toList();
  }

  public List<String> optionalStrings(String name) {
    return node(name) == null ? List.of() : strings(name);
  }

  /** A list, a lone string, or nothing. */
  public List<String> oneOrMore(String name) {
    return json.path(name).isTextual() ? List.of(string(name)) : optionalStrings(name);
  }

  public JsonNode object(String name) {
    return typed(name, required(name), JsonNode::isObject, "map");
  }

  public TemplatedValue template(String name) {
    return TemplatedValue.parse(string(name));
  }

  public Pattern regex(String name, String source) {
    try {
      return Pattern.compile(source);
    } catch (PatternSyntaxException e) {
      throw invalid(name, "Invalid regex pattern. " + e.getMessage());
    }
  }

  /**
   * Refuses, by name, an option that a real engine has, unless it has the value that asks for
   * nothing.
   */
  public void unsupported(String name, String harmless) {
    JsonNode value = node(name);
    if (value != null && !value.asText().equals(harmless)) {
      throw EngineException.unsupported("[" + name + "] in the processor [" + type + "]");
    }
  }

  public EngineException invalid(String name, String problem) {
    return error("[" + name + "] " + problem).with("property_name", name);
  }

  public EngineException error(String reason) {
    return located(EngineException.badRequest("parse_exception", reason));
  }

  /** The error with the processor's type and tag, unless it has those of one inside this. */
  public EngineException located(EngineException error) {
    if (type == null || error.details().containsKey("processor_type")) {
      return error;
    }
    EngineException typed = error.with("processor_type", type);
    return json.path("tag").isTextual()
        ? typed.with("processor_tag", json.path("tag").asText())
        : typed;
  }

  /** Call it last. {@code owner} is such as {@code processor [set]}. */
  public void refuseUnread(String owner) {
    List<String> unread =
        json.propertyStream().map(Map.Entry::getKey).filter(name -> !read.contains(name)).toList();
    if (!unread.isEmpty()) {
      throw error(
          owner + " doesn't support one or more provided configuration parameters " + unread);
    }
  }

  private JsonNode typed(String name, JsonNode value, Predicate<JsonNode> fits, String expected) {
    if (!fits.test(value)) {
      Object found = JavaValues.of(value);
      throw invalid(
          name,
          "property isn't a %s, but of type [%s]"
              .formatted(expected, found == null ? null : found.getClass().getName()));
    }
    return value;
  }
}
