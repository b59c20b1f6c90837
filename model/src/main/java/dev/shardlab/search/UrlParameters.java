package dev.shardlab.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.SourceFilter;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Moves the options that a search's URL can carry into its body, where they win. */
final class UrlParameters {
  private static final List<String> SCALARS =
      List.of(
          "from",
          "size",
          "timeout",
          "terminate_after",
          "track_scores",
          "track_total_hits",
          "version",
          "seq_no_primary_term",
          "explain",
          "min_score");
  private static final List<String> LISTS =
      List.of("stored_fields", "docvalue_fields", "stats", "sort");
  private static final List<String> QUERY_OPTIONS =
      List.of("q", "df", "analyzer", "analyze_wildcard", "default_operator", "lenient");

  static final Set<String> NAMES =
      Stream.of(SCALARS, LISTS, QUERY_OPTIONS, SourceFilter.PARAMETERS)
          .flatMap(Collection::stream)
          .collect(Collectors.toUnmodifiableSet());

  private UrlParameters() {}

  static ObjectNode merge(JsonNode body, Map<String, String> parameters) {
    if (!body.isObject() && !body.isMissingNode()) {
      throw EngineException.parsing("the body of a search must be an object");
    }
    ObjectNode merged = Json.object();
    body.forEachEntry(merged::set);
    SCALARS.stream()
        .filter(parameters::containsKey)
        .forEach(name -> merged.put(name, scalar(parameters, name)));
    LISTS.stream()
        .filter(parameters::containsKey)
        .forEach(name -> append(merged, name, scalar(parameters, name)));
    if (parameters.containsKey("q")) {
      merged.set("query", queryString(parameters));
    }
    SourceFilter source = SourceFilter.fromParameters(parameters);
    if (source != null) {
      merged.set("_source", source.enabled() ? patterns(source) : BooleanNode.FALSE);
    }
    return merged;
  }

  /** A parameter without a value is a flag that is set. */
  private static String scalar(Map<String, String> parameters, String name) {
    String value = parameters.getOrDefault(name, "");
    return value.isEmpty() && !LISTS.contains(name) ? "true" : value;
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
        .forEach(name -> options.put(name, scalar(parameters, name)));
    return Json.object().set("query_string", options);
  }

  private static JsonNode patterns(SourceFilter source) {
    ObjectNode json = Json.object();
    source.includes().forEach(json.putArray("includes")::add);
    source.excludes().forEach(json.putArray("excludes")::add);
    return json;
  }
}
