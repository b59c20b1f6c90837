package dev.shardlab.settings;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Wildcards;
import dev.shardlab.time.Durations;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An index's settings, flat: each key starts with {@code index.}, and holds a string or a list. */
public record Settings(Map<String, JsonNode> values) {
  public static final Settings EMPTY = new Settings(Map.of());
  static final String PREFIX = "index.";
  static final String ANALYSIS = PREFIX + "analysis.";

  public Settings {
    values = Collections.unmodifiableMap(new TreeMap<>(values));
  }

  /** Reads the settings of a new index or a template, nested or dotted, and refuses bad ones. */
  public static Settings parse(JsonNode json, Engine engine) {
    return EMPTY.overlay(SettingValidator.checkNew(flatten(json), engine));
  }

  /** Applies a change to an open index. A JSON null restores the defaults of a key or a pattern. */
  public Settings update(JsonNode json, Engine engine) {
    return overlay(SettingValidator.checkUpdate(change(json), engine));
  }

  /** The same for a closed index with these mappings, which also takes new parts of analysis. */
  public Settings updateClosed(JsonNode json, JsonNode mappings, Engine engine) {
    return overlay(SettingValidator.checkClosedUpdate(change(json), this, mappings, engine));
  }

  /** The definitions of analyzers and their parts. */
  public ObjectNode analysis() {
    return group(ANALYSIS);
  }

  private Settings change(JsonNode json) {
    Map<String, JsonNode> change = new TreeMap<>();
    flatten(json)
        .values
        .forEach(
            (key, value) -> {
              if (value.isNull() && key.contains("*")) {
                values.keySet().stream()
                    .filter(own -> Wildcards.matches(key, own) && SettingValidator.isDynamic(own))
                    .forEach(own -> change.putIfAbsent(own, value));
              } else {
                change.put(key, value);
              }
            });
    return new Settings(change);
  }

  /** These settings with {@code other}'s on top, as a request's go on top of a template's. */
  public Settings overlay(Settings other) {
    Map<String, JsonNode> merged = new TreeMap<>(values);
    merged.putAll(other.values);
    merged.values().removeIf(JsonNode::isNull);
    return new Settings(merged);
  }

  /** Adds a value unchecked, for what the cluster itself records, such as {@code index.uuid}. */
  public Settings with(String key, Object value) {
    return overlay(new Settings(Map.of(key, TextNode.valueOf(value.toString()))));
  }

  /** The default of each setting that is not set here. */
  public Settings defaults() {
    Map<String, JsonNode> defaults = new TreeMap<>();
    for (Setting setting : Setting.values()) {
      if (!has(setting)) {
        ArrayNode list = Json.array();
        list(setting).forEach(list::add);
        defaults.put(setting.key(), setting.isList() ? list : TextNode.valueOf(setting.fallback()));
      }
    }
    return new Settings(defaults);
  }

  public int shards() {
    return integer(Setting.SHARDS);
  }

  public int replicas() {
    return integer(Setting.REPLICAS);
  }

  public boolean has(Setting setting) {
    return values.containsKey(setting.key());
  }

  /** The value that was set for a full key, or null. */
  public @Nullable String get(String key) {
    JsonNode value = values.get(key);
    return value == null ? null : String.join(",", strings(value));
  }

  public String string(Setting setting) {
    String value = get(setting.key());
    return value == null ? setting.fallback() : value;
  }

  public int integer(Setting setting) {
    return Integer.parseInt(string(setting));
  }

  public boolean flag(Setting setting) {
    return Boolean.parseBoolean(string(setting));
  }

  /** Negative for "never". */
  public Duration duration(Setting setting) {
    return Durations.parse(string(setting), setting.key());
  }

  /** A list, which may also be written as one string with commas. */
  public List<String> list(Setting setting) {
    String value = string(setting);
    return value.isEmpty() ? List.of() : List.of(value.split("\\s*,\\s*", -1));
  }

  /** As {@code GET _settings} shows them, with or without {@code flat_settings}. */
  public ObjectNode toJson(boolean flat) {
    return flat ? Json.object().setAll(values) : group("");
  }

  /** The settings whose keys start with {@code prefix}, as a tree below it. */
  public ObjectNode group(String prefix) {
    ObjectNode tree = Json.object();
    values.forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            nest(tree, key.substring(prefix.length()), value);
          }
        });
    return tree;
  }

  static List<String> strings(JsonNode value) {
    return value.isArray()
        ? value.valueStream().map(JsonNode::asText).toList()
        : List.of(value.asText());
  }

  /** Where a name is both a value and a group, the group's keys stay dotted. */
  private static void nest(ObjectNode tree, String key, JsonNode value) {
    int dot = key.indexOf('.');
    JsonNode group = dot < 0 ? null : tree.path(key.substring(0, dot));
    if (group != null && (group.isObject() || group.isMissingNode())) {
      nest(tree.withObjectProperty(key.substring(0, dot)), key.substring(dot + 1), value);
    } else {
      tree.set(key, value);
    }
  }

  /** A name is shown as nested objects, one for each part. */
  public static void checkDepth(String key) {
    if (key.chars().filter(letter -> letter == '.').count() > Json.MAX_DEPTH / 2) {
      throw EngineException.illegalArgument("a setting's name has too many parts");
    }
  }

  private static Settings flatten(JsonNode json) {
    if (!json.isObject() && !json.isMissingNode()) {
      throw EngineException.badRequest("parse_exception", "key [settings] must be an object");
    }
    Map<String, JsonNode> flat = new TreeMap<>();
    json.forEachEntry((key, value) -> flatten(key, value, flat));
    return new Settings(flat);
  }

  private static void flatten(String key, JsonNode value, Map<String, JsonNode> flat) {
    if (value.isObject()) {
      value.forEachEntry((name, child) -> flatten(key + "." + name, child, flat));
      return;
    }
    checkDepth(key);
    JsonNode text = value.isNull() ? value : TextNode.valueOf(value.asText());
    if (value.isArray()) {
      ArrayNode list = Json.array();
      strings(value).forEach(list::add);
      text = list;
    }
    flat.put(key.startsWith(PREFIX) ? key : PREFIX + key, text);
  }
}
