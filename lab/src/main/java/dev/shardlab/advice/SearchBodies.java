package dev.shardlab.advice;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds and changes aggregations in a search's JSON. A path is the names that lead to one. */
final class SearchBodies {
  private SearchBodies() {}

  /** What stands under the aggregation's kind, such as {@code field} and {@code size}. */
  static ObjectNode options(JsonNode body, List<String> path, Outline outline) {
    return Question.definition(body, path).withObjectProperty(outline.kind());
  }

  /** A copy without the aggregations that cannot change this one's own answer. */
  static ObjectNode isolate(JsonNode body, List<String> path, Outline outline) {
    ObjectNode copy = body.deepCopy();
    ((ObjectNode) Outline.aggregationsOf(copy)).retain(path.get(0));
    boolean piped =
        Stream.of("buckets_path", "bucket_sort").anyMatch(key -> copy.findValue(key) != null);
    if (!piped && copy.findValues("order").stream().allMatch(SearchBodies::readsNoAggregation)) {
      Question.definition(copy, path).retain(outline.kind());
    }
    return copy;
  }

  /** A copy without pipelines, which run only after the shards have had their say. */
  static ObjectNode withoutPipelines(JsonNode body) {
    return Question.without(body, Outline::isPipeline);
  }

  private static boolean readsNoAggregation(JsonNode order) {
    return order.isArray()
        ? order.valueStream().allMatch(SearchBodies::readsNoAggregation)
        : order
            .propertyStream()
            .map(Map.Entry::getKey)
            .allMatch(Set.of("_count", "_key", "_term")::contains);
  }
}
