package dev.shardlab.inplace;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.metric.Cardinality;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Json;
import dev.shardlab.sketch.HyperLogLog;
import dev.shardlab.truth.Unproved;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The truth of a {@code cardinality}: lists every term, in as many partitions as that takes. */
final class DistinctCount {
  /** For a sketch's error, and for partitions of unequal size. */
  private static final double MARGIN = 1.1;

  /** Lists of a few sizes only, so that many buckets can share one aggregation. */
  private static final int SMALLEST_LIST = 64;

  private static final int SIZE_STEP = 8;

  private record Counted(long terms, long total) {}

  private final SearchBatcher batcher;
  private final RequestNode node;
  private final BucketScope scope;

  DistinctCount(SearchBatcher batcher, RequestNode node, BucketScope scope) {
    this.batcher = batcher;
    this.node = node;
    this.scope = scope;
  }

  /**
   * @param whole the sketch's value for all the bucket's documents, if that is known
   */
  CompletableFuture<Result> find(@Nullable Result whole) {
    CompletableFuture<Long> sketched =
        whole instanceof Result.Metric metric
            ? completedFuture(metric.body().path("value").asLong())
            : batcher
                .ask(scope, node.withoutPipelines(), weight(1))
                .thenApply(json -> json.path("value").asLong());
    return sketched.thenCompose(
        estimate ->
            completedFuture(estimate)
                .thenCompose(this::count)
                .<Result>thenApply(
                    count ->
                        new Result.Metric(
                            node.kind(),
                            Json.object().put("value", count),
                            Map.of(Result.Metric.VALUE, (double) count)))
                .exceptionally(failure -> withInterval(Unsettled.reasonOf(failure), estimate)));
  }

  private CompletableFuture<Long> count(long estimate) {
    if (node.fields().stream()
        .anyMatch(field -> batcher.session().fields().typesOf(field).containsValue("date_nanos"))) {
      throw new Unsettled(
          "terms show a date_nanos only to the millisecond. It takes the documents (--copy)");
    }
    SearchBatcher.Weight all = weight(estimate);
    double searches =
        MARGIN
            * Math.max(
                (double) all.buckets() / batcher.bucketLimit(),
                (double) all.shardBuckets() / batcher.shardBucketLimit());
    if (searches <= 1) {
      return list(Partition.ALL, estimate).thenApply(Counted::terms);
    }
    batcher.requireAffordable(searches);
    return batcher
        .ask(scope, definition(Partition.ALL, 1), weight(1))
        .thenCombine(
            split(Partition.ALL, (int) Math.ceil(searches), estimate),
            (first, counted) -> {
              Partition.requireSameTotal(counted.total(), Partition.totalOf(first));
              return counted.terms();
            });
  }

  private CompletableFuture<Counted> list(Partition partition, long estimate) {
    long size = SMALLEST_LIST;
    while (size < estimate * MARGIN) {
      size *= SIZE_STEP;
    }
    int limit = batcher.bucketLimit();
    int asked = (int) Math.min(size, limit);
    SearchBatcher.Weight weight =
        new SearchBatcher.Weight(
            node.outline(),
            Math.min(asked, estimate),
            Math.min(scope.documents() / partition.count(), estimate * batcher.session().shards()));
    return batcher.askOrShrink(
        scope,
        definition(partition, asked),
        weight,
        json -> {
          long total = Partition.totalOf(json);
          if (json.path("sum_other_doc_count").asLong() == 0) {
            return completedFuture(new Counted(json.path("buckets").size(), total));
          }
          return (asked < limit ? list(partition, asked) : split(partition, 2, asked + asked / 2))
              .thenApply(
                  counted -> {
                    Partition.requireSameTotal(counted.total(), total);
                    return counted;
                  });
        },
        () -> list(partition, estimate));
  }

  private CompletableFuture<Counted> split(Partition partition, int parts, long estimate) {
    return SearchBatcher.all(
            partition.split(parts).stream().map(part -> list(part, estimate / parts)).toList())
        .thenApply(
            all ->
                new Counted(
                    all.stream().mapToLong(Counted::terms).sum(),
                    all.stream().mapToLong(Counted::total).sum()));
  }

  private ObjectNode definition(Partition partition, int size) {
    return Json.object()
        .set(
            "terms",
            partition.addTo(
                RequestNode.valuesOf(node.options()).put("size", size).put("shard_size", size)));
  }

  private SearchBatcher.Weight weight(long terms) {
    return new SearchBatcher.Weight(
        node.outline(), terms, Math.min(scope.documents(), terms * batcher.session().shards()));
  }

  /** Three standard errors of HyperLogLog on either side. */
  private Result withInterval(String reason, long estimate) {
    int precision =
        node.step() instanceof Cardinality sketch
            ? sketch.precision()
            : HyperLogLog.DEFAULT_PRECISION;
    double error = 3 * 1.04 / Math.sqrt(1 << precision);
    return new Unproved(
            reason, null, Math.floor(estimate / (1 + error)), Math.ceil(estimate / (1 - error)))
        .asResult();
  }
}
