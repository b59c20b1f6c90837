package dev.shardlab.aggregation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One {@code aggs} object of a request.
 *
 * @param pipelines in the order in which they must run
 */
public record Aggregations(
    List<Named<Aggregation<?>>> aggregations, List<Named<Pipeline>> pipelines) {
  public static final Aggregations NONE = new Aggregations(List.of(), List.of());

  /**
   * An aggregation or pipeline with its name and {@code meta}. {@code type} is its kind, such as
   * {@code avg}.
   */
  public record Named<S extends AggregationStep>(
      String name, String type, S step, @Nullable JsonNode meta) {}

  public boolean isEmpty() {
    return aggregations.isEmpty() && pipelines.isEmpty();
  }

  /** The aggregation or pipeline of that name at this level. */
  public @Nullable Named<?> find(String name) {
    return Stream.<Named<?>>concat(aggregations.stream(), pipelines.stream())
        .filter(named -> named.name().equals(name))
        .findFirst()
        .orElse(null);
  }

  /** The position of the aggregation that an order's path begins with. */
  int indexForOrder(String name) {
    for (int i = 0; i < aggregations.size(); i++) {
      if (aggregations.get(i).name().equals(name)) {
        return i;
      }
    }
    if (find(name) == null) {
      throw EngineException.illegalArgument(
          "Invalid aggregation order path: there is no aggregation [%s] below the one that is ordered"
              .formatted(name));
    }
    throw Result.invalidOrder(
        "[" + name + "] is a pipeline, which runs after the buckets are cut; use bucket_sort");
  }

  /** The fields that are read at this level and below. */
  public Stream<FieldRead> reads() {
    return aggregations.stream()
        .flatMap(named -> Stream.concat(named.step().reads(), named.step().children().reads()));
  }

  /** Whether any of them takes every document, whatever the query matched. */
  public boolean ignoreQuery() {
    return any(Aggregation::ignoresQuery);
  }

  /** Whether a shard matters even when the query matches nothing there. */
  public boolean needsEveryShard() {
    return any(Aggregation::needsEveryShard);
  }

  public boolean followNumbering() {
    return any(Aggregation::followsNumbering);
  }

  public boolean allowSlices(ShardContext shard) {
    return !any(step -> !step.allowsSlices(shard));
  }

  /** Whether the engine copies any of them on this shard, to rewrite a query in or below it. */
  public boolean areRewritten(ShardContext shard) {
    return !shard.exact() && any(step -> isRewritten(step, shard));
  }

  /** The names of those whose copy has an empty {@code meta}. */
  Set<String> withEmptyMeta(ShardContext shard) {
    if (!shard.engine().has(BucketTraits.EMPTY_META_AFTER_REWRITE) || shard.exact()) {
      return Set.of();
    }
    Set<String> names = new HashSet<>();
    for (Named<Aggregation<?>> named : aggregations) {
      if (isRewritten(named.step(), shard)) {
        names.add(named.name());
      }
    }
    return Set.copyOf(names);
  }

  private static boolean isRewritten(Aggregation<?> step, ShardContext shard) {
    for (Query query : step.queries()) {
      if (query.isRewritten(shard)) {
        return true;
      }
    }
    return step.children().areRewritten(shard);
  }

  /** Starts the collector of the aggregation at this position. */
  Collector<?> collector(int index, ShardContext shard, int buckets) {
    shard.budget().check();
    Aggregation<?> step = aggregations.get(index).step();
    Collector<?> collector =
        buckets > 1 && OwnerBlindCollector.affects(step, shard)
            ? new OwnerBlindCollector<>(step.collector(shard, 1), new RowBlock())
            : step.collector(shard, buckets);
    return step.isStoppedByChildren(shard) ? new StoppedCollector<>(collector) : collector;
  }

  /** Applies {@link Aggregation#misnumber} to the partials of this level in several buckets. */
  public List<Partials> misnumber(List<Partials> buckets, int[] numbered) {
    List<List<Object>> byAggregation =
        IntStream.range(0, aggregations.size())
            .mapToObj(
                i ->
                    aggregation(i)
                        .misnumber(
                            buckets.stream().map(bucket -> bucket.values().get(i)).toList(),
                            numbered))
            .toList();
    return IntStream.range(0, buckets.size())
        .mapToObj(
            bucket ->
                new Partials(
                    byAggregation.stream().map(all -> all.get(bucket)).toList(),
                    buckets.get(bucket).emptyMeta()))
        .toList();
  }

  boolean anyHeavy() {
    return any(Aggregation::isHeavy);
  }

  /**
   * Each search asks this many times on each shard, where a stream would cost more than the test.
   */
  boolean any(Predicate<Aggregation<?>> test) {
    for (int i = 0; i < aggregations.size(); i++) {
      if (test.test(aggregations.get(i).step())) {
        return true;
      }
    }
    return false;
  }

  /** Reduces one or more partials of this level, given in shard order. */
  public Partials reduce(List<Partials> partials, Reduction reduction) {
    if (aggregations.isEmpty()) {
      return Partials.NONE;
    }
    List<Object> reduced = new ArrayList<>(aggregations.size());
    for (int i = 0; i < aggregations.size(); i++) {
      reduced.add(reduceOne(i, partials, reduction));
    }
    return new Partials(reduced, partials.get(0).emptyMeta());
  }

  /** The answer to a whole request, from its finally reduced partials. */
  public Results answer(Partials reduced, Reduction reduction) {
    Results results = finish(reduced, reduction);
    for (Named<Pipeline> pipeline : pipelines) {
      results = addSibling(pipeline, results, reduction);
    }
    return results;
  }

  /** The results inside one bucket. This level's pipelines run once all its buckets exist. */
  public Results finish(Partials reduced, Reduction reduction) {
    if (aggregations.isEmpty()) {
      return Results.NONE;
    }
    List<Results.Entry> entries = new ArrayList<>(aggregations.size());
    for (int i = 0; i < aggregations.size(); i++) {
      Named<Aggregation<?>> named = aggregations.get(i);
      reduction.budget().step();
      Result result =
          reduction
              .sampling()
              .scaleUpBuckets(aggregation(i).finish(reduced.values().get(i), reduction));
      for (Named<Pipeline> pipeline : named.step().children().pipelines()) {
        result = runInside(pipeline, result, reduction);
      }
      boolean emptyMeta = named.meta() == null && reduced.emptyMeta().contains(named.name());
      entries.add(
          new Results.Entry(named.name(), result, emptyMeta ? Json.object() : named.meta()));
    }
    return new Results(entries);
  }

  /** The value at an order's path in a bucket with these partials. Reduces only what it needs. */
  public double sortValue(List<String> path, List<Partials> partials, Reduction reduction) {
    int index = indexForOrder(path.get(0));
    Reduction aside = reduction.aside();
    return aggregation(index)
        .finish(reduceOne(index, partials, aside), aside)
        .sortValue(path.subList(1, path.size()));
  }

  private Object reduceOne(int index, List<Partials> partials, Reduction reduction) {
    reduction.budget().step();
    List<Object> own = new ArrayList<>(partials.size());
    for (Partials partial : partials) {
      own.add(partial.values().get(index));
    }
    return aggregation(index).reduce(own, reduction);
  }

  @SuppressWarnings("unchecked") // An aggregation is only ever handed the partials that it made.
  private Aggregation<Object> aggregation(int index) {
    return (Aggregation<Object>) aggregations.get(index).step();
  }

  /** Applies a pipeline that stands inside this aggregation. */
  public static Result runInside(Named<Pipeline> named, Result parent, Reduction reduction) {
    reduction.budget().check();
    if (named.step() instanceof Pipeline.Parent pipeline
        && parent instanceof Result.Buckets buckets) {
      Result.Buckets rewritten = pipeline.apply(named.name(), buckets, reduction);
      JsonNode meta = named.meta();
      return meta == null
          ? rewritten
          : rewritten.mapChildren(children -> children.withMeta(named.name(), meta));
    }
    return parent.mapChildren(children -> addSibling(named, children, reduction));
  }

  /** Applies a pipeline that stands beside these aggregations. */
  public static Results addSibling(Named<Pipeline> named, Results beside, Reduction reduction) {
    if (named.step() instanceof Pipeline.Sibling pipeline) {
      reduction.budget().check();
      return beside.plus(
          new Results.Entry(named.name(), pipeline.apply(beside, reduction), named.meta()));
    }
    throw EngineException.validation(
        "%s aggregation [%s] must be declared inside of a multi-bucket aggregation"
            .formatted(named.type(), named.name()));
  }
}
