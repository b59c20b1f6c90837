package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The settings and mappings of an index. Neither tree is changed once it is here. */
public record IndexDefinition(ObjectNode settings, ObjectNode mappings) {
  public static final IndexDefinition EMPTY = new IndexDefinition(Json.object(), Json.object());

  private static final String SHARDS = "index.number_of_shards";
  private static final Set<String> SECTIONS = Set.of("settings", "mappings", "aliases");

  /**
   * What a real cluster writes into an index's settings, or uses only to fill, place and keep it.
   */
  private static final Pattern HOUSEKEEPING =
      Pattern.compile(
          "index\\.(uuid|creation_date|provided_name|version|history|resize|lifecycle|plugins|routing|blocks|replication|number_of_replicas|auto_expand_replicas|hidden|default_pipeline|final_pipeline)(\\..*)?");

  /** Takes the body of {@code PUT index}, or bare mappings. */
  public static IndexDefinition parse(JsonNode body, Place place) {
    if (body instanceof ObjectNode bare
        && (bare.has("properties") || bare.has("dynamic_templates"))) {
      return new IndexDefinition(Json.object(), bare);
    }
    if (!body.isObject()) {
      throw place.error("a mapping must be an object with \"mappings\" or \"properties\" in it");
    }
    for (Map.Entry<String, JsonNode> section : body.properties()) {
      if (!SECTIONS.contains(section.getKey())) {
        throw place.error(
            "expected \"mappings\", \"settings\" or \"properties\", found "
                + InputException.quote(section.getKey()));
      }
      if (!section.getValue().isObject()) {
        throw place.error('"' + section.getKey() + "\" must be an object");
      }
    }
    JsonNode mappings = body.path("mappings");
    JsonNode untyped = mappings.has("_doc") ? mappings.path("_doc") : mappings;
    return new IndexDefinition(
            Json.object(),
            untyped instanceof ObjectNode object
                ? object.deepCopy().without("_data_stream_timestamp")
                : Json.object())
        .withSettings(body.path("settings"));
  }

  public IndexDefinition withSettings(JsonNode more) {
    ObjectNode flat = settings.deepCopy();
    flatten("", more, flat);
    return new IndexDefinition(flat, mappings);
  }

  public IndexDefinition withShards(int shards) {
    ObjectNode changed = settings.deepCopy();
    if (shards != shards()) {
      changed.remove("index.number_of_routing_shards"); // It only suits the old count.
    }
    return new IndexDefinition(changed.put(SHARDS, shards), mappings);
  }

  public IndexDefinition withTypes(Map<String, String> types) {
    Map<String, ObjectNode> fields = new HashMap<>();
    types.forEach((path, type) -> fields.put(path, Json.object().put("type", type)));
    return withFields(fields);
  }

  /** The same index with these fields, by dotted path, in place of any that it had there. */
  IndexDefinition withFields(Map<String, ObjectNode> fields) {
    ObjectNode changed = mappings.deepCopy();
    new TreeMap<>(fields)
        .forEach(
            (path, field) -> {
              ObjectNode node = changed;
              for (String name : path.split("\\.", -1)) {
                node = node.withObjectProperty("properties").withObjectProperty(name);
              }
              node.retain("properties").setAll(field);
            });
    return new IndexDefinition(settings, changed);
  }

  public int shards() {
    return settings.path(SHARDS).asInt(1);
  }

  /** The body of the request that creates this index. */
  public ObjectNode body() {
    ObjectNode body = Json.object();
    body.set("settings", settings);
    body.set("mappings", mappings);
    return body;
  }

  /** Every mapped field, object and multi-field, by its dotted path. */
  public Map<String, JsonNode> fields() {
    Map<String, JsonNode> fields = new LinkedHashMap<>();
    collect("", mappings, fields);
    return fields;
  }

  private static void collect(String prefix, JsonNode parent, Map<String, JsonNode> fields) {
    for (String section : List.of("properties", "fields")) {
      parent
          .path(section)
          .forEachEntry(
              (name, field) -> {
                fields.put(prefix + name, field);
                collect(prefix + name + ".", field, fields);
              });
    }
  }

  private static void flatten(String prefix, JsonNode settings, ObjectNode flat) {
    settings.forEachEntry(
        (name, value) -> {
          String path = prefix + name;
          String key = path.startsWith("index.") ? path : "index." + path;
          if (value.isObject()) {
            flatten(path + ".", value, flat);
          } else if (!HOUSEKEEPING.matcher(key).matches()) {
            flat.set(key, value);
          }
        });
  }
}
