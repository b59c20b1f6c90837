package dev.shardlab.query.knn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.VectorTraits;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.MetaFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a search's top-level {@code knn}, which finds the nearest documents of all shards
 * together. A first search finds them, and the section then becomes a query for just those.
 *
 * @param query the body of a {@code knn} query
 * @param nestedPath of the field, if it has one
 */
public record KnnSection(
    ObjectNode query, @Nullable JsonNode innerHits, @Nullable String nestedPath) {
  static final int MAX_SECTIONS = 100;
  private static final String KEY = "knn";

  /** Whether {@link #takeFrom} has anything to do. */
  public static boolean isIn(JsonNode body, Engine engine) {
    return engine.has(VectorTraits.KNN_SECTION)
        && (body.has(KEY) || body.path("query").findValue(KEY) != null);
  }

  /**
   * Removes them from a body. They, and its {@code knn} queries, get their default {@code k}: the
   * search's size.
   */
  public static List<KnnSection> takeFrom(
      ObjectNode body, int size, Function<String, @Nullable String> nestedPathOfField) {
    body.path("query").findValues(KEY).forEach(query -> setDefaultK(query, size));
    JsonNode given = Objects.requireNonNullElse(body.remove(KEY), Json.array());
    if (given.isArray() && given.size() > MAX_SECTIONS) {
      throw EngineException.illegalArgument(
          "a search may have at most " + MAX_SECTIONS + " [knn] sections");
    }
    List<KnnSection> sections = new ArrayList<>();
    for (JsonNode entry : given.isArray() ? given : List.of(given)) {
      if (!(entry instanceof ObjectNode query)) {
        throw EngineException.parsing("[knn] must be an object, or an array of objects");
      }
      setDefaultK(query, size);
      sections.add(
          new KnnSection(
              query,
              query.remove("inner_hits"),
              nestedPathOfField.apply(query.path("field").asText())));
    }
    return sections;
  }

  private static void setDefaultK(JsonNode query, int size) {
    if (query instanceof ObjectNode options && options.has("query_vector") && !options.has("k")) {
      options.put("k", Math.max(1, Math.min(size, options.path("num_candidates").asInt(size))));
    }
  }

  /** The body of the search that finds the nearest documents. */
  public ObjectNode firstSearch() {
    ObjectNode search =
        Json.object()
            .put("size", Math.max(0, query.path("k").asInt()))
            .put("_source", false)
            .put("track_total_hits", false);
    return search.set("query", wrapped(query.deepCopy().without("boost"), null));
  }

  /** The query that matches only the documents which that search found, given as ids by index. */
  public JsonNode restrictedTo(Map<String, List<String>> ids) {
    ObjectNode restricted = query.deepCopy();
    ArrayNode anyIndex =
        restricted
            .putObject("filter")
            .putObject("bool")
            .put("minimum_should_match", 1)
            .putArray("should");
    anyIndex.addObject().putObject("match_none");
    ids.forEach(
        (index, own) -> {
          ArrayNode both = anyIndex.addObject().putObject("bool").putArray("filter");
          both.addObject().putObject("term").put(MetaFields.INDEX, index);
          own.forEach(both.addObject().putObject("ids").putArray("values")::add);
        });
    return wrapped(restricted, innerHits);
  }

  /** Makes a search match what its own query or any of these does, with the sum of their scores. */
  public static void addTo(ObjectNode body, List<JsonNode> queries) {
    if (!queries.isEmpty()) {
      JsonNode own = body.get("query");
      body.putObject("query")
          .putObject("bool")
          .putArray("should")
          .addAll(Stream.concat(Stream.ofNullable(own), queries.stream()).toList());
    }
  }

  private JsonNode wrapped(ObjectNode options, @Nullable JsonNode shownHits) {
    ObjectNode knn = Json.object().set(KEY, options);
    if (nestedPath == null) {
      return knn;
    }
    ObjectNode nested =
        Json.object().put("path", nestedPath).put("ignore_unmapped", true).set("query", knn);
    return Json.object()
        .set("nested", shownHits == null ? nested : nested.set("inner_hits", shownHits));
  }
}
