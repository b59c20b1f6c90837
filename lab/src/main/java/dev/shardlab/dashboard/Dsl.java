package dev.shardlab.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.List;

/** Small pieces of the engines' query language. */
public final class Dsl {
  private Dsl() {}

  /** An object with one key. */
  public static ObjectNode of(String key, JsonNode value) {
    return Json.object().set(key, value);
  }

  public static ObjectNode matchAll() {
    return of("match_all", Json.object());
  }

  public static ObjectNode exists(String field) {
    return of("exists", Json.object().put("field", field));
  }

  public static ObjectNode phrase(String field, JsonNode value) {
    return of("match_phrase", of(field, value));
  }

  public static ObjectNode range(String field, JsonNode bounds) {
    return of("range", of(field, bounds));
  }

  public static ObjectNode queryString(String query) {
    return of("query_string", Json.object().put("query", query).put("analyze_wildcard", true));
  }

  public static ObjectNode all(List<? extends JsonNode> queries) {
    return bool(List.of(), queries, List.of());
  }

  public static ObjectNode not(JsonNode query) {
    return bool(List.of(), List.of(), List.of(query));
  }

  public static ObjectNode any(List<? extends JsonNode> queries) {
    return of("bool", of("should", Json.array().addAll(queries)).put("minimum_should_match", 1));
  }

  public static ObjectNode bool(
      List<? extends JsonNode> must,
      List<? extends JsonNode> filter,
      List<? extends JsonNode> mustNot) {
    ObjectNode clauses = Json.object();
    clauses.putArray("must").addAll(must);
    clauses.putArray("filter").addAll(filter);
    clauses.putArray("must_not").addAll(mustNot);
    return of("bool", clauses.removeIf(JsonNode::isEmpty));
  }

  /** Makes text stand for itself in Lucene's query syntax. */
  public static String escapeLucene(String text) {
    return text.replaceAll("[-+=&|><!(){}\\[\\]^\"~*?:\\\\/]", "\\\\$0");
  }

  /** Lays some options over others, at any depth. A null removes its key. */
  public static void merge(JsonNode changes, ObjectNode options) {
    changes.forEachEntry(
        (key, value) -> {
          if (value.isNull()) {
            options.remove(key);
          } else if (value.isObject() && options.get(key) instanceof ObjectNode inner) {
            merge(value, inner);
          } else {
            options.set(key, value.deepCopy());
          }
        });
  }
}
