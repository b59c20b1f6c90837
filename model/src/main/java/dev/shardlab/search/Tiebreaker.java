package dev.shardlab.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.PointInTimeTraits;
import dev.shardlab.hits.sort.DocSort;
import dev.shardlab.hits.sort.Sort;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The {@code _shard_doc} key, with which pages of a point in time neither skip nor repeat tied
 * hits.
 */
final class Tiebreaker {
  private Tiebreaker() {}

  /** The body of a search of a point in time, with the keys that the engine adds to it. */
  static ObjectNode add(ObjectNode body, Engine engine) {
    if (!engine.has(PointInTimeTraits.IMPLICIT_TIEBREAKER)) {
      return body;
    }
    ObjectNode copy = body.deepCopy();
    addTo(copy);
    if (engine.has(PointInTimeTraits.TIEBREAKER_IN_INNER_HITS)) {
      elements(copy.at("/collapse/inner_hits")).forEach(Tiebreaker::addTo);
    }
    return copy;
  }

  static void checkWithoutPointInTime(Sort sort, Engine engine) {
    if (sort.usesShardDoc() && !engine.has(PointInTimeTraits.SHARD_DOC_IN_ANY_SEARCH)) {
      throw EngineException.validation(
          "[_shard_doc] sort field cannot be used without [point in time]");
    }
  }

  /** A {@code search_after} without a value for the tiebreaker goes on without it. */
  private static void addTo(JsonNode search) {
    List<JsonNode> sort = elements(search.path("sort"));
    List<String> keys =
        sort.stream()
            .flatMap(
                entry ->
                    entry.isObject()
                        ? entry.propertyStream().map(Map.Entry::getKey)
                        : Stream.of(entry.asText()))
            .toList();
    int after = elements(search.path("search_after")).size();
    if (!keys.isEmpty()
        && !keys.get(keys.size() - 1).equals(DocSort.SHARD_DOC)
        && (after == 0 || after == keys.size() + 1)) {
      ((ObjectNode) search).putArray("sort").addAll(sort).add(DocSort.SHARD_DOC);
    }
  }

  private static List<JsonNode> elements(JsonNode value) {
    if (value.isArray()) {
      return value.valueStream().toList();
    }
    return value.isMissingNode() || value.isNull() ? List.of() : List.of(value);
  }
}
