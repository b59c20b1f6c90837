package dev.shardlab.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Another name for an index, which may show only part of it. */
public record Alias(
    @Nullable JsonNode filter,
    @Nullable String indexRouting,
    @Nullable String searchRouting,
    @Nullable Boolean writeIndex,
    @Nullable Boolean hidden) {

  /** Reads an {@code aliases} object of names and definitions. */
  public static Map<String, Alias> parseAll(JsonNode aliases) {
    return Options.read(
        "aliases",
        "parse_exception",
        aliases,
        names -> {
          Map<String, Alias> parsed = new TreeMap<>();
          for (String name : names.unread()) {
            parsed.put(
                name, Options.read(name, "parse_exception", names.required(name), Alias::read));
          }
          return parsed;
        });
  }

  public static Alias read(Options options) {
    String routing = options.string("routing");
    String indexRouting = options.has("index_routing") ? options.string("index_routing") : routing;
    if (indexRouting != null && indexRouting.contains(",")) {
      throw EngineException.illegalArgument(
          "an alias cannot have several index routing values: [" + indexRouting + "]");
    }
    return new Alias(
        options.node("filter"),
        indexRouting,
        options.has("search_routing") ? options.string("search_routing") : routing,
        options.has("is_write_index") ? options.flag("is_write_index", false) : null,
        options.has("is_hidden") ? options.flag("is_hidden", false) : null);
  }

  public static ObjectNode toJson(Map<String, Alias> aliases) {
    ObjectNode json = Json.object();
    aliases.forEach((name, alias) -> json.set(name, alias.toJson()));
    return json;
  }

  public boolean isWriteIndex() {
    return writeIndex != null && writeIndex;
  }

  private ObjectNode toJson() {
    ObjectNode json =
        Json.object().put("index_routing", indexRouting).put("search_routing", searchRouting);
    json.put("is_write_index", writeIndex).put("is_hidden", hidden).set("filter", filter);
    return json.removeNulls();
  }
}
