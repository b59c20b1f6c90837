package dev.shardlab.question;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One aggregation of a request, as it is written.
 *
 * @param kind such as {@code terms}
 * @param options what stands under the kind. Do not modify.
 */
public record Outline(String name, String kind, JsonNode options, List<Outline> children) {
  public static final String BY_COUNT = "_count";
  public static final String BY_KEY = "_key";
  private static final Set<String> AROUND = Set.of("aggs", "aggregations", "meta");
  private static final String BUCKET_SORT = "bucket_sort";

  /** The aggregations directly under a search, or under another aggregation. */
  public static List<Outline> under(JsonNode parent) {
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

  /** Reads what stands under an aggregation's name. */
  public static Outline of(String name, JsonNode definition) {
    String kind =
        definition
            .propertyStream()
            .map(Map.Entry::getKey)
            .filter(key -> !AROUND.contains(key))
            .findFirst()
            .orElse("");
    return new Outline(name, kind, definition.path(kind), under(definition));
  }

  /** As it stands in a request, with those of its children that are wanted, at any depth. */
  public ObjectNode definition(Predicate<Outline> wanted) {
    ObjectNode definition = Json.object().set(kind, options);
    children.stream()
        .filter(wanted)
        .forEach(
            child ->
                definition.withObjectProperty("aggs").set(child.name, child.definition(wanted)));
    return definition;
  }

  /** The fields or the path that it reads, for people. */
  public String subject() {
    if (isPipeline()) {
      return options.path("buckets_path").asText("");
    }
    return sources()
        .map(source -> source.path("field").asText(""))
        .filter(field -> !field.isEmpty())
        .collect(Collectors.joining(", "));
  }

  /** The objects that each name a field or a script for it. */
  public Stream<JsonNode> sources() {
    return switch (kind) {
      case "filter" -> Stream.empty();
      case "multi_terms" -> options.path("terms").valueStream();
      case "composite" ->
          options
              .path("sources")
              .valueStream()
              .flatMap(JsonNode::valueStream)
              .flatMap(JsonNode::valueStream);
      case "weighted_avg" -> Stream.of(options.path("value"), options.path("weight"));
      default -> Stream.of(options);
    };
  }

  /** The first thing that it sorts its buckets by, as a path. */
  public String order() {
    return firstKey(options.path("order"), BY_COUNT);
  }

  /** The same for a {@code bucket_sort} inside it, which has the last word; or else empty. */
  public String pipelineOrder() {
    return children.stream()
        .filter(child -> child.kind.equals(BUCKET_SORT))
        .map(child -> firstKey(child.options.path("sort"), ""))
        .reduce("", (earlier, later) -> later.isEmpty() ? earlier : later);
  }

  public boolean isPipeline() {
    return dropsBuckets() || (!kind.equals("filter") && options.has("buckets_path"));
  }

  /** Whether it has no value of its own, and only decides which buckets its parent shows. */
  public boolean dropsBuckets() {
    return kind.equals("bucket_selector") || kind.equals(BUCKET_SORT);
  }

  private static String firstKey(JsonNode order, String fallback) {
    JsonNode first = order.isArray() ? order.path(0) : order;
    return first.isTextual()
        ? first.asText()
        : first.propertyStream().map(Map.Entry::getKey).findFirst().orElse(fallback);
  }
}
