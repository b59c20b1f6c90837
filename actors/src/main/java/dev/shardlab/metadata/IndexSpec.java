package dev.shardlab.metadata;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.settings.Settings;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What a create request or a template says about an index. */
public record IndexSpec(Settings settings, JsonNode mappings, Map<String, Alias> aliases) {
  public static final IndexSpec EMPTY = new IndexSpec(Settings.EMPTY, Json.object(), Map.of());

  public static IndexSpec parse(JsonNode body, Engine engine) {
    return Options.read("create index", "parse_exception", body, options -> read(options, engine));
  }

  public static IndexSpec read(Options options, Engine engine) {
    JsonNode settings = options.node("settings");
    JsonNode aliases = options.node("aliases");
    JsonNode mappings = requireNonNullElse(options.node("mappings"), Json.object());
    if (!mappings.isObject()) {
      throw options.invalid("mappings", "an object");
    }
    return new IndexSpec(
        settings == null ? Settings.EMPTY : Settings.parse(settings, engine),
        mappings,
        aliases == null ? Map.of() : Alias.parseAll(aliases));
  }

  /** This one with another on top of it. */
  IndexSpec overlay(IndexSpec top) {
    Map<String, Alias> allAliases = new TreeMap<>(aliases);
    allAliases.putAll(top.aliases);
    return new IndexSpec(
        settings.overlay(top.settings),
        mappings.isEmpty() ? top.mappings : overlay(mappings, top.mappings),
        allAliases);
  }

  /** The aliases, with the index's name in place of <code>{index}</code>. */
  Map<String, Alias> aliasesFor(String index) {
    Map<String, Alias> named = new TreeMap<>();
    aliases.forEach((name, alias) -> named.put(name.replace("{index}", index), alias));
    return named;
  }

  ObjectNode toJson(boolean flatSettings) {
    ObjectNode json = Json.object();
    json.set("settings", settings.toJson(flatSettings));
    json.set("mappings", mappings);
    return json.set("aliases", Alias.toJson(aliases));
  }

  /** Objects merge, but a field that is defined again with another type is replaced whole. */
  private static JsonNode overlay(JsonNode bottom, JsonNode top) {
    boolean retyped = top.path("type").isTextual() && !top.path("type").equals(bottom.path("type"));
    if (!bottom.isObject() || !top.isObject() || retyped) {
      return top;
    }
    ObjectNode merged = bottom.deepCopy();
    top.forEachEntry(
        (key, value) ->
            merged.set(
                key,
                key.equals("dynamic_templates")
                    ? concatenate(value, bottom.path(key))
                    : overlay(bottom.path(key), value)));
    return merged;
  }

  /** Dynamic templates are tried in order, and one of the same name hides a later one. */
  private static JsonNode concatenate(JsonNode first, JsonNode second) {
    if (!(first.deepCopy() instanceof ArrayNode all)) {
      return first;
    }
    Set<String> names = new HashSet<>();
    first.forEach(template -> template.fieldNames().forEachRemaining(names::add));
    second
        .valueStream()
        .filter(template -> names.stream().noneMatch(template::has))
        .forEach(all::add);
    return all;
  }
}
