package dev.shardlab.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.field.Parameter;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.time.DateFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Checks and merges definitions of {@link RuntimeField}s, which map each name to its parameters.
 */
public final class RuntimeFields {
  public static final String RUNTIME = "runtime";
  public static final String DERIVED = "derived";

  private RuntimeFields() {}

  /** The key under which this engine's mappings have them. */
  static String keyInMapping(Engine engine) {
    return engine.has(MappingTraits.DERIVED_FIELDS) ? DERIVED : RUNTIME;
  }

  /** Reads those of a search. */
  public static ObjectNode parse(Options search, Engine engine) {
    String key = engine.has(MappingTraits.DERIVED_FIELDS) ? DERIVED : "runtime_mappings";
    JsonNode given = search.node(key);
    if (given != null && !given.isObject()) {
      throw search.invalid(key, "an object");
    }
    ObjectNode checked = Json.object();
    if (given != null) {
      given.forEachEntry((name, definition) -> checked.set(name, check(name, definition, engine)));
    }
    return checked;
  }

  /** An update replaces a field whole. In Elasticsearch, a null removes it. */
  static ObjectNode merge(JsonNode old, JsonNode update, Engine engine) {
    if (!update.isObject() && !update.isMissingNode()) {
      throw Parameter.error("[" + keyInMapping(engine) + "] must be an object");
    }
    Map<String, JsonNode> merged = new TreeMap<>();
    old.forEachEntry(merged::put);
    update.forEachEntry(
        (name, definition) -> {
          if (definition.isNull() && engine.has(MappingTraits.RUNTIME_FIELDS)) {
            merged.remove(name);
          } else {
            merged.put(name, check(name, definition, engine));
          }
        });
    return Json.object().setAll(merged);
  }

  /** The definition as {@code GET _mapping} shows it. */
  private static ObjectNode check(String name, JsonNode definition, Engine engine) {
    boolean derived = engine.has(MappingTraits.DERIVED_FIELDS);
    String field = (derived ? DERIVED : RUNTIME) + " field [" + name + "]";
    if (name.isEmpty() || !definition.isObject()) {
      throw Parameter.error("the " + field + " needs a name, and an object that defines it");
    }
    Options.read(
        field,
        Parameter.ERROR,
        definition,
        options -> {
          RuntimeField.Emits emits = emits(options.string("type", ""), field, derived);
          options.node("script");
          options.node("meta");
          if (derived || emits == RuntimeField.Emits.DATE) {
            DateFormat.of(options.string("format", DateFormat.DEFAULT_PATTERN));
            options.string("locale");
          }
          if (derived) {
            options.unsupported("prefilter_field", "properties");
            options.flag(
                "ignore_malformed", false); // A failing script fails the search all the same.
          } else if (engine.has(MappingTraits.RUNTIME_FIELDS_CAN_CONTINUE)
              && !options.string("on_script_error", "fail").matches("fail|continue")) {
            throw options.invalid("on_script_error", "fail or continue");
          }
          return emits;
        });
    ObjectNode shown = definition.deepCopy();
    if (definition.hasNonNull("script")) {
      return shown.set("script", script(definition.path("script"), field));
    }
    if (derived || definition.has("on_script_error")) {
      throw EngineException.illegalArgument("the " + field + " needs a [script]");
    }
    return shown.without("script");
  }

  private static RuntimeField.Emits emits(String name, String field, boolean derived) {
    if (name.matches(derived ? "object" : "composite|lookup")) {
      throw EngineException.unsupported("the " + field + " of type [" + name + "]");
    }
    List<RuntimeField.Emits> known = new ArrayList<>(List.of(RuntimeField.Emits.values()));
    if (!derived) {
      known.removeAll(List.of(RuntimeField.Emits.FLOAT, RuntimeField.Emits.TEXT));
    }
    String reason = "the " + field + " has the type [" + name + "], and needs one of " + known;
    return known.stream()
        .filter(emits -> emits.toString().equals(name))
        .findFirst()
        .orElseThrow(
            () -> derived ? EngineException.illegalArgument(reason) : Parameter.error(reason));
  }

  private static ObjectNode script(JsonNode given, String field) {
    if (given.has("id")) {
      throw EngineException.illegalArgument("stored scripts are not supported for " + field);
    }
    if (!given.isTextual() && !given.path("source").isTextual()) {
      throw Parameter.error("the [script] of the " + field + " needs a [source]");
    }
    ObjectNode script = given.isTextual() ? Json.object().set("source", given) : given.deepCopy();
    return script.put("lang", script.path("lang").asText("painless"));
  }
}
