package dev.shardlab.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.SourceFilter;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves the options that a search's URL can carry into its body, where they win. */
final class UrlParameters {
  private static final List<String> COUNTS = List.of("from", "size", "terminate_after");
  private static final List<String> SCALARS =
      List.of(
          "timeout track_scores track_total_hits version seq_no_primary_term explain min_score"
              .split(" "));
  private static final List<String> LISTS =
      List.of("stored_fields", "docvalue_fields", "stats", "sort");
  private static final List<String> QUERY_OPTIONS =
      List.of("q", "df", "analyzer", "analyze_wildcard", "default_operator", "lenient");

  private static final List<String> SUGGEST_OPTIONS =
      List.of("suggest_field", "suggest_text", "suggest_size", "suggest_mode");

  static final Set<String> NAMES =
      Stream.of(COUNTS, SCALARS, LISTS, QUERY_OPTIONS, SUGGEST_OPTIONS, SourceFilter.PARAMETERS)
          .flatMap(Collection::stream)
          .collect(Collectors.toUnmodifiableSet());

  private UrlParameters() {}

  static ObjectNode merge(JsonNode body, Map<String, String> parameters) {
    if (!body.isObject() && !body.isMissingNode()) {
      throw EngineException.parsing("the body of a search must be an object");
    }
    if (body instanceof ObjectNode whole && Collections.disjoint(NAMES, parameters.keySet())) {
      return whole;
    }
    ObjectNode merged = Json.object();
    body.forEachEntry(merged::set);
    Stream.concat(COUNTS.stream(), SCALARS.stream())
        .filter(parameters::containsKey)
        .forEach(name -> merged.put(name, checked(name, parameters.getOrDefault(name, ""))));
    LISTS.stream()
        .filter(parameters::containsKey)
        .forEach(name -> append(merged, name, parameters.getOrDefault(name, "")));
    if (parameters.containsKey("q")) {
      merged.set("query", queryString(parameters));
    }
    String suggested = parameters.get("suggest_field");
    if (suggested != null) {
      merged
          .putObject("suggest")
          .putObject(suggested)
          .put("text", parameters.getOrDefault("suggest_text", parameters.get("q")))
          .putObject("term")
          .put("field", suggested)
          .put("size", parameters.get("suggest_size"))
          .put("suggest_mode", parameters.get("suggest_mode"));
    }
    SourceFilter source = SourceFilter.fromParameters(parameters);
    if (source != null) {
      merged.set("_source", source.enabled() ? patterns(source) : BooleanNode.FALSE);
    }
    return merged;
  }

  /** A flag without a value is left at its default. */
  private static @Nullable String checked(String name, String value) {
    if (COUNTS.contains(name) && !value.matches("[-+]?\\d+")) {
      throw EngineException.illegalArgument(
          "Failed to parse int parameter [" + name + "] with value [" + value + "]");
    }
    return value.isEmpty() ? null : value;
  }

  private static void append(ObjectNode body, String name, String values) {
    JsonNode given = body.path(name);
    ArrayNode list = body.putArray(name);
    (given.isArray() ? given.valueStream() : Stream.of(given))
        .filter(entry -> !entry.isMissingNode())
        .forEach(list::add);
    for (String value : values.split(",", -1)) {
      int colon = name.equals("sort") ? value.lastIndexOf(':') : -1;
      if (colon >= 0) {
        list.addObject().put(value.substring(0, colon), value.substring(colon + 1));
      } else if (!value.isEmpty()) {
        list.add(value);
      }
    }
  }

  private static JsonNode queryString(Map<String, String> parameters) {
    ObjectNode options =
        Json.object().put("query", parameters.get("q")).put("default_field", parameters.get("df"));
    QUERY_OPTIONS.stream()
        .skip(2)
        .filter(parameters::containsKey)
        .forEach(name -> options.put(name, parameters.get(name)));
    return Json.object().set("query_string", options);
  }

  private static JsonNode patterns(SourceFilter source) {
    ObjectNode json = Json.object();
    source.includes().forEach(json.putArray("includes")::add);
    source.excludes().forEach(json.putArray("excludes")::add);
    return json;
  }
}
