package dev.shardlab.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.field.IndexContext;
import dev.shardlab.field.Parameter;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Checks the JSON of properties and merges it into what is there. The result has the form that
 * {@code GET _mapping} shows: dotted names expanded, names in order, defaults left out. Results
 * share nodes with the existing definition, and neither is ever changed.
 */
final class MappingMerger {

  private static final List<String> OBJECT_KEYS =
      List.of("type", "properties", "dynamic", "enabled");
  private static final List<String> NESTED_FLAGS = List.of("include_in_parent", "include_in_root");

  /** It matters only to a synthetic {@code _source}, and is just kept. */
  static final String SOURCE_KEEP = "synthetic_source_keep";

  static final String SOURCE_KEEP_VALUES = "none|arrays|all";

  /** An object takes two levels of JSON, and the mapping must stay printable. */
  static final int MAX_DEPTH = Json.MAX_DEPTH / 2 - 10;

  private MappingMerger() {}

  static boolean isObject(JsonNode definition) {
    return definition.path("type").asText("object").equals("object") || isNested(definition);
  }

  static boolean isNested(JsonNode definition) {
    return definition.path("type").asText().equals("nested");
  }

  static boolean isAlias(JsonNode definition) {
    return definition.path("type").asText().equals("alias");
  }

  static ObjectNode merge(
      String path, @Nullable JsonNode old, JsonNode update, IndexContext index) {
    if (path.chars().filter(letter -> letter == '.').count() >= MAX_DEPTH) {
      throw EngineException.illegalArgument(
          "Limit of mapping depth [%d] has been exceeded due to field [%s]"
              .formatted(MAX_DEPTH, path));
    }
    if (!update.isObject()) {
      throw Parameter.error("Expected map for property [" + path + "] but got " + update);
    }
    if (!update.hasNonNull("type")
        && !update.has("properties")
        && !(update.has("enabled") && update.size() == 1)) {
      throw Parameter.error("No type specified for field [" + path + "]");
    }
    if (old != null && isObject(old) != isObject(update)) {
      throw EngineException.illegalArgument(
          "can't merge a non object mapping [" + path + "] with an object mapping");
    }
    if (!isObject(update)) {
      return FieldMerger.merge(path, old, update, index);
    }
    boolean nested = isNested(update);
    if (old != null && isNested(old) != nested) {
      throw EngineException.illegalArgument(
          "object mapping [" + path + "] can't be changed between nested and non-nested");
    }
    boolean mayKeep = !nested && index.engine().has(MappingTraits.SYNTHETIC_SOURCE_PARAMETERS);
    refuseUnknown(
        path,
        update,
        key ->
            OBJECT_KEYS.contains(key)
                || (nested && NESTED_FLAGS.contains(key))
                || (mayKeep && key.equals(SOURCE_KEEP)));
    ObjectNode merged = mergeObject(path, old, update, index);
    JsonNode keep =
        old == null || update.has(SOURCE_KEEP) ? update.path(SOURCE_KEEP) : old.path(SOURCE_KEEP);
    if (!keep.isMissingNode()) {
      merged.put(
          SOURCE_KEEP, new Parameter(SOURCE_KEEP, keep, path).oneOf(SOURCE_KEEP_VALUES, "none"));
    }
    NESTED_FLAGS.forEach(flag -> mergeFixedFlag(path, flag, false, old, update, merged));
    if (nested || !merged.has("properties")) {
      return Json.object().put("type", nested ? "nested" : "object").setAll(merged);
    }
    return merged;
  }

  /** What the root and other objects have in common. */
  static ObjectNode mergeObject(
      String path, @Nullable JsonNode old, JsonNode update, IndexContext index) {
    ObjectNode merged = Json.object();
    if (update.hasNonNull("dynamic")) {
      merged.put("dynamic", dynamic(path, update.path("dynamic").asText(), index));
    } else if (old != null && old.has("dynamic")) {
      merged.set("dynamic", old.get("dynamic"));
    }
    mergeFixedFlag(path, "enabled", true, old, update, merged);
    Map<String, JsonNode> children = new TreeMap<>();
    if (old != null) {
      old.path("properties").forEachEntry(children::put);
    }
    JsonNode added = children(path, update, "properties");
    added.forEachEntry((name, child) -> mergeChild(path, name, child, children, index));
    if (!children.isEmpty()) {
      merged.putObject("properties").setAll(children);
    }
    return merged;
  }

  static void refuseUnknown(String path, JsonNode definition, Predicate<String> known) {
    definition.forEachEntry(
        (key, value) -> {
          if (key.equals("subobjects")) {
            throw EngineException.unsupported("[" + key + "] in a mapping");
          } else if (!known.test(key)) {
            throw Parameter.error(
                "Mapping definition for [%s] has unsupported parameters: [%s : %s]%s"
                    .formatted(path, key, value, Options.suggestion(key, OBJECT_KEYS)));
          }
        });
  }

  /**
   * The entries of {@code properties} or {@code fields}. PHP writes an empty object as an array.
   */
  static JsonNode children(String path, JsonNode definition, String key) {
    JsonNode children = definition.path(key);
    if (children.isValueNode() || (children.isArray() && !children.isEmpty())) {
      throw Parameter.error("[" + key + "] of [" + path + "] must be an object");
    }
    return children;
  }

  private static boolean flag(String path, String key, JsonNode value) {
    return new Parameter(key, TextNode.valueOf(value.asText()), path).flag(false);
  }

  private static void mergeChild(
      String parent,
      String name,
      JsonNode definition,
      Map<String, JsonNode> siblings,
      IndexContext index) {
    int dot = name.indexOf('.');
    String first = dot < 0 ? name : name.substring(0, dot);
    String path = parent.isEmpty() ? first : parent + "." + first;
    if (first.isEmpty()) {
      throw Parameter.error("field name cannot be empty: [" + path + name + "]")
          .causedBy(EngineException.illegalArgument("name cannot be empty string"));
    }

    if (definition.isArray() && definition.isEmpty()) {
      return; // How PHP writes an empty object.
    }
    JsonNode old = siblings.get(first);
    JsonNode update = definition;
    if (dot >= 0 && dot < name.length() - 1) {
      ObjectNode wrapper = Json.object();

      wrapper.putObject("properties").set(name.substring(dot + 1), definition);
      update = wrapper;
    }
    siblings.put(first, merge(path, old, update, index));
  }

  private static void mergeFixedFlag(
      String path,
      String key,
      boolean fallback,
      @Nullable JsonNode old,
      JsonNode update,
      ObjectNode merged) {
    boolean before = old == null ? fallback : old.path(key).asBoolean(fallback);
    boolean after = update.has(key) ? flag(path, key, update.path(key)) : before;
    if (old != null && before != after) {
      throw new EngineException(
          400,
          "mapper_exception",
          "the [" + key + "] parameter can't be updated for [" + path + "]");
    }
    if (after != fallback) {
      merged.put(key, after);
    }
  }

  private static String dynamic(String path, String value, IndexContext index) {
    String mode = value.toLowerCase(Locale.ROOT);
    if (mode.equals("runtime")) {
      throw EngineException.unsupported("[dynamic: runtime]");
    } else if (!value.matches("true|false|(?i)strict")
        && !(mode.matches("(strict|false)_allow_templates")
            && index.engine().has(MappingTraits.TEMPLATE_ONLY_DYNAMIC))) {
      throw Parameter.error(
          "[dynamic] of [" + path + "] must be true, false or strict, not [" + value + "]");
    }
    return mode;
  }
}
