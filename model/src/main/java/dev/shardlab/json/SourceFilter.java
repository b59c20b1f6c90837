package dev.shardlab.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which parts of {@code _source} to return. No includes means all of it. */
public record SourceFilter(boolean enabled, List<String> includes, List<String> excludes) {
  public static final SourceFilter ALL = of(List.of(), List.of());
  public static final SourceFilter NONE = new SourceFilter(false, List.of(), List.of());
  public static final Set<String> PARAMETERS =
      Set.of("_source", "_source_includes", "_source_excludes");

  public static SourceFilter of(List<String> includes, List<String> excludes) {
    return new SourceFilter(true, includes, excludes);
  }

  /** Reads a flag, a pattern, a list of patterns, or an object of includes and excludes. */
  public static SourceFilter parse(JsonNode json) {
    if (json.isBoolean()) {
      return json.asBoolean() ? ALL : NONE;
    }
    if (json.isNumber()) {
      throw EngineException.parsing("[_source] must be true, false, patterns or an object");
    }
    return Options.read(
        "_source",
        Options.PARSING,
        json.isObject() ? json : Json.object().set("includes", json),
        options -> {
          List<String> includes = options.strings(options.has("include") ? "include" : "includes");
          // To include a pattern is to ask for the vectors in it too.
          boolean showsVectors = !options.flag("exclude_vectors", true) && includes.isEmpty();
          return of(
              showsVectors ? List.of("*") : includes,
              options.strings(options.has("exclude") ? "exclude" : "excludes"));
        });
  }

  /** What a URL's {@link #PARAMETERS} ask for, or null if it has none of them. */
  public static @Nullable SourceFilter fromParameters(Map<String, String> parameters) {
    if (PARAMETERS.stream().noneMatch(parameters::containsKey)) {
      return null;
    }
    String source = parameters.getOrDefault("_source", "true");
    String listed = source.equals("true") ? "" : source;
    return source.equals("false")
        ? NONE
        : of(
            split(parameters.getOrDefault("_source_includes", listed)),
            split(parameters.getOrDefault("_source_excludes", "")));
  }

  /** A stored source as a tree in which every number keeps its digits. */
  public static ObjectNode tree(byte[] source) {
    try (JsonParser json = Json.FACTORY.createParser(source)) {
      json.nextToken();
      return (ObjectNode) JsonTrees.read(json, true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public boolean keepsEverything() {
    return equals(ALL);
  }

  /** The same bytes if nothing is filtered out. */
  public byte[] apply(byte[] source) {
    return keepsEverything() ? source : Json.bytes(apply(tree(source), ""));
  }

  /** Filters the object at {@code prefix}, which is empty or ends in a dot. */
  public ObjectNode apply(ObjectNode object, String prefix) {
    if (keepsEverything()) {
      return object;
    }
    return Wildcards.anyCovers(excludes, prefix)
        ? Json.object()
        : filter(object, prefix, includes.isEmpty());
  }

  private ObjectNode filter(JsonNode object, String prefix, boolean parentIncluded) {
    ObjectNode kept = Json.object();
    object.forEachEntry(
        (name, value) -> {
          String path = prefix + name;
          if (!Wildcards.anyCovers(excludes, path)) {
            boolean included = parentIncluded || Wildcards.anyCovers(includes, path);
            JsonNode part = filterValue(value, path, included);
            if (included || !part.isEmpty()) {
              kept.set(name, part);
            }
          }
        });
    return kept;
  }

  private JsonNode filterValue(JsonNode value, String path, boolean included) {
    if (!value.isContainerNode() || (included && !Wildcards.mayMatchBelow(excludes, path))) {
      return value;
    }
    if (value.isObject()) {
      return filter(value, path + ".", included);
    }
    ArrayNode kept = Json.array();
    for (JsonNode element : value) {
      JsonNode part = filterValue(element, path, included);
      if (element.isContainerNode() ? !part.isEmpty() : included) {
        kept.add(part);
      }
    }
    return kept;
  }

  private static List<String> split(String names) {
    return names.isEmpty() ? List.of() : List.of(names.split(",", -1));
  }
}
