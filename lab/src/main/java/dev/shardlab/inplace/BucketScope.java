package dev.shardlab.inplace;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One bucket of an answer, at any depth, as a place to ask further aggregations in.
 *
 * @param path the steps from the top of the request; none for the whole query
 */
record BucketScope(List<Step> path, long documents) {
  /**
   * One bucket of one aggregation. A response counts only if its count is within the limits.
   *
   * @param key null for an aggregation of one bucket
   */
  record Step(BucketAccess access, @Nullable Object key, long fewest, long most) {}

  static BucketScope ofQuery(long matched) {
    return new BucketScope(List.of(), matched);
  }

  BucketScope inside(BucketAccess access, @Nullable Object key, long count) {
    return inside(access, key, count, count);
  }

  /** A bucket whose count is not known exactly yet. */
  BucketScope inside(BucketAccess access, @Nullable Object key, long fewest, long most) {
    return new BucketScope(
        Stream.concat(path.stream(), Stream.of(new Step(access, key, fewest, most))).toList(),
        fewest);
  }

  /** The same bucket, in a part of the documents. */
  BucketScope withAnyCount() {
    return new BucketScope(
        path.stream().map(step -> new Step(step.access(), step.key(), 0, Long.MAX_VALUE)).toList(),
        0);
  }

  /** The queries that select it, or null if some step has none. */
  @Nullable List<JsonNode> asFilters() {
    List<JsonNode> filters =
        path.stream()
            .map(step -> step.access().filter(step.key()))
            .filter(Objects::nonNull)
            .toList();
    return filters.size() == path.size() ? filters : null;
  }
}
