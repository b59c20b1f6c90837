package dev.shardlab.accuracy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a request says about one aggregation that its result does not.
 *
 * @param kind such as {@code terms}
 * @param subject the fields or the path that it reads, for people
 * @param order the first thing that it sorts its buckets by, as a path
 */
public record Outline(
    String name, String kind, String subject, String order, List<Outline> children) {
  public static final String BY_COUNT = "_count";
  private static final Set<String> AROUND = Set.of("aggs", "aggregations", "meta");

  /** The aggregations directly under a search, or under another aggregation. */
  static List<Outline> under(JsonNode parent) {
    return aggregationsOf(parent)
        .propertyStream()
        .map(entry -> of(entry.getKey(), entry.getValue()))
        .toList();
  }

  /** These aggregations and all inside them, parents first, by the names that lead to each. */
  public static Map<List<String>, Outline> byPath(List<Outline> outlines) {
    Map<List<String>, Outline> all = new LinkedHashMap<>();
    for (Outline outline : outlines) {
      all.put(List.of(outline.name()), outline);
      byPath(outline.children())
          .forEach(
              (path, inner) ->
                  all.put(Stream.concat(Stream.of(outline.name()), path.stream()).toList(), inner));
    }
    return all;
  }

  public static JsonNode aggregationsOf(JsonNode parent) {
    return parent.has("aggs") ? parent.path("aggs") : parent.path("aggregations");
  }

  private static Outline of(String name, JsonNode definition) {
    String kind =
        definition
            .propertyStream()
            .map(Map.Entry::getKey)
            .filter(key -> !AROUND.contains(key))
            .findFirst()
            .orElse("");
    JsonNode body = definition.path(kind);
    JsonNode order = body.path("order").isArray() ? body.path("order").path(0) : body.path("order");
    String subject =
        body.has("buckets_path")
            ? body.path("buckets_path").asText("")
            : kind.startsWith("filter") ? "" : String.join(", ", body.findValuesAsText("field"));
    return new Outline(
        name,
        kind,
        subject,
        order.propertyStream().map(Map.Entry::getKey).findFirst().orElse(BY_COUNT),
        under(definition));
  }
}
