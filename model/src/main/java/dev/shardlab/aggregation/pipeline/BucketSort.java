package dev.shardlab.aggregation.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Pipeline;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts the buckets that are left after the cut, and takes a page of them. */
public record BucketSort(List<Criterion> criteria, GapPolicy gaps, int from, int size)
    implements Pipeline.Parent {
  public record Criterion(BucketsPath path, Direction direction) {}

  public enum Direction {
    ASC,
    DESC
  }

  /** A bucket with its value for each criterion, or null in a gap. */
  private record SortedBucket(Bucket bucket, List<@Nullable Object> values) {}

  static BucketSort parse(Options options, Definition definition) {
    List<Criterion> criteria =
        options.list("sort").stream()
            .flatMap(sort -> criteria(sort, options, definition.engine()))
            .toList();
    int from = options.integer("from", 0);
    int size = options.integer("size", Integer.MAX_VALUE);
    if (from < 0) {
      throw options.invalid("from", "a non-negative integer");
    } else if (size <= 0) {
      throw options.invalid("size", "a positive integer");
    }
    return new BucketSort(criteria, GapPolicy.parse(options, definition), from, size);
  }

  private static Stream<Criterion> criteria(JsonNode sort, Options options, Engine engine) {
    if (sort.isTextual()) {
      return Stream.of(new Criterion(BucketsPath.of(sort.asText(), engine), Direction.ASC));
    } else if (!sort.isObject()) {
      throw options.invalid("sort", "paths, or objects that give each path an order");
    }
    return sort.propertyStream()
        .map(
            entry ->
                new Criterion(BucketsPath.of(entry.getKey(), engine), direction(entry.getValue())));
  }

  private static Direction direction(JsonNode given) {
    JsonNode spelledOut = given.isObject() ? given : Json.object().set("order", given);
    return Options.read(
        "sort", Options.X_CONTENT, spelledOut, options -> options.choice("order", Direction.ASC));
  }

  @Override
  public List<String> bucketsPaths() {
    return criteria.stream().map(criterion -> criterion.path().text()).toList();
  }

  @Override
  public void validate(String name, @Nullable Aggregation<?> parent, Aggregations level) {
    PipelineChecks.requireParent("bucket_sort", name, parent);
    if (criteria.isEmpty() && from == 0 && size == Integer.MAX_VALUE) {
      throw EngineException.validation(
          "[%s] is configured to perform nothing. Please set either of [sort, size, from] to use bucket_sort"
              .formatted(name));
    }
    criteria.forEach(criterion -> criterion.path().validate(level));
  }

  /** A bucket with a gap for every criterion is dropped. */
  @Override
  public Result.Buckets apply(String name, Result.Buckets parent, Reduction reduction) {
    return parent.withBuckets(
        parent.buckets().stream()
            .map(
                bucket ->
                    new SortedBucket(
                        bucket,
                        criteria.stream()
                            .map(criterion -> valueOf(criterion.path(), bucket))
                            .toList()))
            .filter(
                ranked -> criteria.isEmpty() || ranked.values().stream().anyMatch(Objects::nonNull))
            .sorted(this::compare)
            .skip(from)
            .limit(size)
            .map(SortedBucket::bucket)
            .toList());
  }

  private @Nullable Object valueOf(BucketsPath path, Bucket bucket) {
    if (path.text().equals("_key")) {
      return bucket.key();
    }
    Double value = path.read(bucket, gaps);
    return value == null || value.isNaN() ? null : value;
  }

  /** Gaps come last in either direction. */
  private int compare(SortedBucket left, SortedBucket right) {
    int order = 0;
    for (int i = 0; i < criteria.size() && order == 0; i++) {
      Comparator<Object> ascending = BucketSort::compareKeys;
      order =
          Comparator.nullsLast(
                  criteria.get(i).direction() == Direction.ASC ? ascending : ascending.reversed())
              .compare(left.values().get(i), right.values().get(i));
    }
    return order;
  }

  private static int compareKeys(Object left, Object right) {
    if (left instanceof Long one && right instanceof Long other) {
      return Long.compare(one, other);
    } else if (left instanceof Number one && right instanceof Number other) {
      return Double.compare(one.doubleValue(), other.doubleValue());
    } else if (left instanceof Map<?, ?> one && right instanceof Map<?, ?> other) {
      return compareKeys(one.values(), other.values());
    } else if (left instanceof Collection<?> one && right instanceof Collection<?> other) {
      return Arrays.compare(
          one.toArray(), other.toArray(), Comparator.nullsFirst(BucketSort::compareKeys));
    }
    return left.toString().compareTo(right.toString());
  }
}
