package dev.shardlab.inplace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Aggregations for many buckets, joined into one search; and the way back from its response. */
final class BatchRequest {
  /** With fewer buckets that ask the same, a filter each costs the cluster less. */
  private static final int FEWEST_TOGETHER = 3;

  private static final String PREFIX = "shardlab-";

  /** Hears what came of each aggregation. */
  interface Listener {
    void answered(SearchBatcher.Ask ask, JsonNode result);

    /** Its bucket had another count than it should, and another way to it may do. */
    void missed(SearchBatcher.Ask ask);

    void unreachable(SearchBatcher.Ask ask);
  }

  /** What is asked inside one bucket, and how to read that bucket. */
  private record Level(ObjectNode aggs, List<Consumer<JsonNode>> readers) {
    String add(JsonNode definition) {
      String name = PREFIX + aggs.size();
      aggs.set(name, definition);
      return name;
    }
  }

  private record Inner(BucketScope.Step step, List<SearchBatcher.Ask> asks, Level level) {}

  private final Listener listener;
  private final Level top;
  private final List<Runnable> waysToClose = new ArrayList<>();
  private int filters;

  BatchRequest(List<SearchBatcher.Ask> asks, Listener listener) {
    this.listener = listener;
    this.top = level(asks, 0);
  }

  ObjectNode aggregations() {
    return top.aggs();
  }

  /** Each is tried on every document that reaches it. */
  int filterCount() {
    return filters;
  }

  /** A query for the documents that any of it is about, or null if that may be all. */
  @Nullable JsonNode narrowing() {
    if (top.aggs().isEmpty()
        || !top.aggs().valueStream().allMatch(definition -> definition.has("filter"))) {
      return null;
    }
    ObjectNode any = Json.object();
    any.putObject("bool")
        .putArray("should")
        .addAll(top.aggs().valueStream().map(definition -> definition.path("filter")).toList());
    return any;
  }

  void read(JsonNode aggregations) {
    top.readers().forEach(reader -> reader.accept(aggregations));
  }

  /** After a refusal, which an {@code include} may be to blame for. False if it used none. */
  boolean avoidAskingTogether() {
    waysToClose.forEach(Runnable::run);
    return !waysToClose.isEmpty();
  }

  private Level level(List<SearchBatcher.Ask> asks, int depth) {
    Level level = new Level(Json.object(), new ArrayList<>());
    Map<BucketScope.Step, List<SearchBatcher.Ask>> deeper = new LinkedHashMap<>();
    for (SearchBatcher.Ask ask : asks) {
      if (ask.scope().path().size() > depth) {
        deeper.computeIfAbsent(ask.scope().path().get(depth), step -> new ArrayList<>()).add(ask);
      } else {
        String name = ask.definition() == null ? null : level.add(ask.definition());
        level
            .readers()
            .add(bucket -> listener.answered(ask, name == null ? bucket : bucket.path(name)));
      }
    }
    Map<List<Object>, List<Inner>> alike = new LinkedHashMap<>();
    deeper.forEach(
        (step, own) -> {
          Inner inner = new Inner(step, own, level(own, depth + 1));
          alike
              .computeIfAbsent(
                  List.of(step.access(), inner.level().aggs()), same -> new ArrayList<>())
              .add(inner);
        });
    alike.values().forEach(group -> add(group, level));
    return level;
  }

  /** The group's buckets are of one aggregation, and all ask the same. */
  private void add(List<Inner> group, Level level) {
    BucketAccess access = group.get(0).step().access();
    List<Object> keys =
        group.stream()
            .map(inner -> inner.step().key())
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    boolean hasFilters =
        group.stream().allMatch(inner -> access.filter(inner.step().key()) != null);
    List<ObjectNode> together =
        hasFilters && group.size() < FEWEST_TOGETHER
            ? null
            : access.definitions(BucketAccess.Way.TOGETHER, keys);
    if (together != null) {
      add(group, together, BucketAccess.Way.TOGETHER, level);
      if (hasFilters) {
        waysToClose.add(() -> access.close(BucketAccess.Way.TOGETHER));
      }
    } else if (hasFilters) {
      filters += group.size();
      group.forEach(
          inner ->
              add(
                  List.of(inner),
                  List.of(Json.object().set("filter", access.filter(inner.step().key()))),
                  BucketAccess.Way.FILTER,
                  level));
    } else {
      List<ObjectNode> again = access.definitions(BucketAccess.Way.REPEAT, keys);
      if (again != null) {
        add(group, again, BucketAccess.Way.REPEAT, level);
      } else {
        level
            .readers()
            .add(bucket -> group.forEach(inner -> inner.asks().forEach(listener::unreachable)));
      }
    }
  }

  private void add(
      List<Inner> group, List<ObjectNode> definitions, BucketAccess.Way way, Level level) {
    ObjectNode inside = group.get(0).level().aggs();
    for (ObjectNode definition :
        IntStream.range(0, definitions.size())
            .mapToObj(i -> definitions.get(definitions.size() - 1 - i))
            .toList()) {
      if (!inside.isEmpty()) {
        definition.withObjectProperty("aggs").setAll(inside);
      }
      inside = Json.object().set(PREFIX, definition);
    }
    String name = level.add(definitions.get(0));
    level
        .readers()
        .add(
            parent -> {
              JsonNode result = parent.path(name).at(("/" + PREFIX).repeat(definitions.size() - 1));
              Map<Object, JsonNode> buckets = ResponseReader.byKey(result);
              for (Inner inner : group) {
                JsonNode bucket =
                    result.has("buckets")
                        ? buckets.getOrDefault(inner.step().key(), MissingNode.getInstance())
                        : result;
                long count = bucket.path("doc_count").asLong();
                if (count >= inner.step().fewest() && count <= inner.step().most()) {
                  inner.level().readers().forEach(reader -> reader.accept(bucket));
                } else {
                  inner.step().access().close(way);
                  inner.asks().forEach(listener::missed);
                }
              }
            });
  }
}
