package dev.shardlab.inplace;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.json.Json;
import dev.shardlab.truth.Unproved;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks a request from the top, and finds the true result of each aggregation in each bucket. */
final class TruthFinder {
  /** The guess for an aggregation whose answer has not been seen. */
  private static final int USUAL_BUCKETS = 100;

  private final SearchBatcher batcher;
  private final boolean fillsEveryBucket;
  private final List<ProvedList> lists = new ArrayList<>();
  private final Set<Result> takenFromAnswer = Collections.newSetFromMap(new IdentityHashMap<>());

  /**
   * @param fillsEveryBucket false to leave out the children of true buckets that were not reported
   */
  TruthFinder(SearchBatcher batcher, boolean fillsEveryBucket) {
    this.batcher = batcher;
    this.fillsEveryBucket = fillsEveryBucket;
  }

  SearchBatcher batcher() {
    return batcher;
  }

  List<ProvedList> lists() {
    return lists;
  }

  /** Such a result has its pipelines already. No other has. */
  boolean isTakenFromAnswer(Result result) {
    return takenFromAnswer.contains(result);
  }

  CompletableFuture<Results> level(List<RequestNode> nodes, BucketScope scope, KnownResults known) {
    return SearchBatcher.all(
            nodes.stream()
                .filter(node -> !node.outline().isPipeline())
                .map(
                    node ->
                        completedFuture(node)
                            .thenCompose(own -> find(own, scope, known))
                            .exceptionally(
                                failure -> Unproved.because(Unsettled.reasonOf(failure)).asResult())
                            .thenApply(result -> new Results.Entry(node.name(), result, null)))
                .toList())
        .thenApply(Results::new);
  }

  /** The buckets, each with those of these children that it lacks. Their counts must be exact. */
  CompletableFuture<List<Bucket>> fill(
      List<Bucket> buckets,
      List<RequestNode> children,
      BucketScope parent,
      BucketAccess access,
      KnownResults.Buckets known) {
    return SearchBatcher.all(
        buckets.stream()
            .map(
                bucket ->
                    level(
                            children.stream()
                                .filter(child -> bucket.children().get(child.name()) == null)
                                .toList(),
                            parent.inside(access, bucket.key(), bucket.docCount()),
                            known.inside(bucket))
                        .thenApply(
                            found ->
                                bucket.withChildren(
                                    new Results(
                                        Stream.concat(
                                                bucket.children().entries().stream(),
                                                found.entries().stream())
                                            .toList()))))
            .toList());
  }

  boolean needsChildren(Bucket bucket, KnownResults.Buckets known) {
    return fillsEveryBucket || known.reported().containsKey(bucket.key());
  }

  private CompletableFuture<Result> find(RequestNode node, BucketScope scope, KnownResults known) {
    Result reported = known.reported().get(node.name());
    Result whole = known.whole().get(node.name());
    boolean isAnswerWhole = whole != null && whole == reported;
    boolean isEmpty = scope.documents() == 0 && !scope.path().isEmpty();
    if (isAnswerWhole && (node.isExact() || isEmpty)) {
      takenFromAnswer.add(whole);
      return completedFuture(whole);
    }
    Result uncut = isAnswerWhole && node.losesBuckets() ? null : whole;
    if (isEmpty) {
      return orAsk(uncut, node, scope, reported);
    }
    if (node.isExactItself()) {
      return orAsk(uncut, node, scope, reported)
          .thenCompose(own -> inside(node, scope, own, reported));
    }
    if (node.kind().endsWith("sampler")) {
      return withoutSampling(node, scope, reported);
    }
    if (node.kind().matches("percentiles|percentile_ranks|boxplot|median_absolute_deviation")) {
      return new QuantileTruth(node, new ValueRanks(batcher, node, scope)).find(reported);
    }
    if (node.kind().equals("extended_stats")) {
      return orAsk(whole, node, scope, reported)
          .thenCompose(new VarianceTruth(batcher, node, scope)::find);
    }
    requireOneType(node);
    if (node.kind().equals("composite")) {
      return requireNoRepeats(node, scope)
          .thenCompose(checked -> orAsk(uncut, node, scope, reported))
          .thenCompose(own -> inside(node, scope, own, reported));
    }
    if (node.kind().equals("cardinality")) {
      return new DistinctCount(batcher, node, scope).find(whole);
    }
    if (node.kind().matches("(multi_|rare_)?terms|geo\\w+_grid")) {
      return new ListTruth(this, node, scope, KnownResults.Buckets.of(reported, whole)).find(uncut);
    }
    throw new Unsettled(
        "no aggregation gives the truth of " + node.kind() + ". It takes the documents (--copy)");
  }

  private CompletableFuture<Result> orAsk(
      @Nullable Result whole, RequestNode node, BucketScope scope, @Nullable Result reported) {
    if (whole != null) {
      return completedFuture(whole);
    }
    long buckets =
        reported != null
            ? ResponseReader.bucketCount(reported)
            : node.children().isEmpty() ? 1 : USUAL_BUCKETS;
    SearchBatcher.Weight weight =
        new SearchBatcher.Weight(node.outline(), buckets, buckets * batcher.session().shards());
    return batcher
        .ask(scope, node.withoutPipelines(), weight)
        .thenApply(json -> ResponseReader.result(node.outline(), json));
  }

  /** Keeps the buckets of an exact aggregation, and finds the truth of what is in them. */
  private CompletableFuture<Result> inside(
      RequestNode node, BucketScope scope, Result own, @Nullable Result reported) {
    if (own instanceof Result.Single single) {
      Results seen = reported instanceof Result.Single answer ? answer.children() : Results.NONE;
      return level(
              node.children(),
              scope.inside(
                  BucketAccess.single(node.kind(), node.options()), null, single.docCount()),
              new KnownResults(seen, single.children()))
          .thenApply(children -> new Result.Single(single.type(), single.docCount(), children));
    }
    if (!(own instanceof Result.Buckets list)) {
      return completedFuture(own);
    }
    KnownResults.Buckets known = KnownResults.Buckets.of(reported, own);
    if (node.options().has("order")
        && node.children().stream()
            .anyMatch(
                child -> !child.isExact() && node.outline().order().startsWith(child.name()))) {
      throw new Unsettled(
          "its buckets are ordered by an estimate. Order them with bucket_sort, or use --copy");
    }
    List<Bucket> bare =
        list.buckets().stream().map(bucket -> bucket.withChildren(Results.NONE)).toList();
    return fill(bare, node.children(), scope, ExactBuckets.access(node, bare, scope), known)
        .thenApply(list::withBuckets);
  }

  /** The truth of a sample is that of all the documents it was drawn from. */
  private CompletableFuture<Result> withoutSampling(
      RequestNode node, BucketScope scope, @Nullable Result reported) {
    Results seen = reported instanceof Result.Single answer ? answer.children() : Results.NONE;
    return level(node.children(), scope, new KnownResults(seen, Results.NONE))
        .thenApply(children -> new Result.Single(node.kind(), scope.documents(), children));
  }

  private void requireOneType(RequestNode node) {
    for (String field : node.fields()) {
      String conflict = batcher.session().fields().conflictIn(field);
      if (conflict != null) {
        throw new Unsettled(conflict);
      }
    }
  }

  /** Some engines count a document in a composite bucket once for each value that leads there. */
  private CompletableFuture<?> requireNoRepeats(RequestNode node, BucketScope scope) {
    SearchSession session = batcher.session();
    SearchBatcher.Weight weight = new SearchBatcher.Weight(node.outline(), 1, session.shards());
    return SearchBatcher.all(
        node.fields().stream()
            .filter(
                field ->
                    session.cluster().engine().has(BucketTraits.COMPOSITE_COUNTS_REPEATS)
                        && !session.fields().isAlways(field, ".*keyword|.*text|ip"))
            .map(
                field -> {
                  ObjectNode having = Json.object();
                  having.putObject("filter").putObject("exists").put("field", field);
                  having
                      .putObject("aggs")
                      .putObject("values")
                      .putObject("value_count")
                      .put("field", field);
                  return batcher
                      .ask(scope, having, weight)
                      .thenAccept(
                          counts -> {
                            if (counts.at("/values/value").asLong()
                                > counts.path("doc_count").asLong()) {
                              throw new Unsettled(
                                  "documents have several values of "
                                      + field
                                      + ", and this engine can count one twice in a composite bucket. It takes the documents (--copy)");
                            }
                          });
                })
            .toList());
  }
}
