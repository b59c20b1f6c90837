package dev.shardlab.inplace;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Cut;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.json.Json;
import dev.shardlab.question.Outline;
import dev.shardlab.text.Words;
import dev.shardlab.truth.Unproved;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The truth of a list of terms or cells in one bucket: those that belong, and those that were
 * reported.
 */
final class ListTruth {
  private static final int BOUNDED_CANDIDATES = 500;

  private final TruthFinder finder;
  private final RequestNode node;
  private final BucketScope scope;
  private final KnownResults.Buckets known;
  private final ListRequest list;
  private final TermAccess access;

  ListTruth(TruthFinder finder, RequestNode node, BucketScope scope, KnownResults.Buckets known) {
    this.finder = finder;
    this.node = node;
    this.scope = scope;
    this.known = known;
    this.list = ListRequest.of(node);
    this.access = new TermAccess(list, finder.batcher().session().fields());
  }

  /**
   * @param whole the engine's list for all the bucket's documents, if that is known
   */
  CompletableFuture<Result> find(@Nullable Result whole) {
    return completedFuture(list)
        .thenCompose(unused -> rank(whole))
        .thenCompose(this::withEmptyTerms)
        .thenCompose(this::result)
        .exceptionallyCompose(failure -> reportedAlone(Unsettled.reasonOf(failure)));
  }

  private CompletableFuture<TopBuckets> rank(@Nullable Result whole) {
    TopBuckets shown = whole instanceof Result.Buckets own ? provedBy(own) : null;
    if (shown == null
        && list.order().first().path().size() == 1
        && !list.order().first().ascending()) {
      RequestNode first =
          list.orderChildren().stream()
              .filter(child -> child.name().equals(list.order().first().path().get(0)))
              .findFirst()
              .orElseThrow();
      if (first.kind().equals("cardinality")) {
        return byDistinctCount(first);
      }
    }
    return (shown != null ? completedFuture(shown) : proof(list).rank())
        .thenCompose(
            ranking ->
                list.canClusterSort()
                    ? completedFuture(ranking)
                    : sort(ranking.buckets())
                        .thenApply(
                            sorted ->
                                new TopBuckets(
                                    sorted, ranking.isComplete(), ranking.mayTieFurther(), 0)));
  }

  /** A list that left nothing out needs no further search, and neither do the first keys. */
  private @Nullable TopBuckets provedBy(Result.Buckets own) {
    JsonNode options = node.options();
    boolean isComplete =
        list.isGrid()
            ? own.buckets().size() < list.size()
            : own.header().path("sum_other_doc_count").asLong(1) == 0;
    boolean isFirstKeys = list.order().isByKey() && list.canClusterSort();
    if (options.path("min_doc_count").asLong(1) > 1
        || !(isFirstKeys || (isComplete && options.path("min_doc_count").asLong(1) == 1))) {
      return null;
    }
    List<Bucket> bare =
        own.buckets().stream().map(bucket -> bucket.withChildren(Results.NONE)).toList();
    access.repeat(bare, bare.size() + 1);
    return new TopBuckets(bare, isComplete, false, 0);
  }

  /** A term has no more distinct values than it has values, so few need to be counted. */
  private CompletableFuture<TopBuckets> byDistinctCount(RequestNode sketch) {
    List<String> name = List.of(sketch.name());
    RequestNode upperBound =
        new RequestNode(
            sketch.path(),
            new Outline("values", "value_count", RequestNode.valuesOf(sketch.options()), List.of()),
            null,
            List.of());
    ToDoubleFunction<Bucket> bound =
        bucket -> TrueOrder.sortValue(bucket, List.of(upperBound.name()));
    Function<Stream<Bucket>, List<Bucket>> bare =
        buckets -> buckets.map(bucket -> bucket.withChildren(Results.NONE)).toList();
    return proof(list.orderedBy(upperBound, BOUNDED_CANDIDATES + 2 * list.size()))
        .rank()
        .thenCompose(
            candidates -> {
              List<Bucket> all = candidates.buckets();
              return sort(bare.apply(all.stream().limit(list.size())))
                  .thenCompose(
                      first -> {
                        double threshold =
                            first.isEmpty()
                                ? 0
                                : TrueOrder.sortValue(first.get(first.size() - 1), name);
                        List<Bucket> rivals =
                            bare.apply(
                                all.stream()
                                    .skip(first.size())
                                    .filter(bucket -> bound.applyAsDouble(bucket) >= threshold));
                        int counted = first.size() + rivals.size();
                        boolean isComplete = candidates.isComplete() && counted == all.size();
                        double others =
                            isComplete
                                ? -1
                                : bound.applyAsDouble(all.get(Math.min(counted, all.size() - 1)));
                        return sort(Stream.concat(first.stream(), rivals.stream()).toList())
                            .thenApply(
                                sorted -> {
                                  List<Bucket> certain =
                                      sorted.stream()
                                          .filter(
                                              bucket -> TrueOrder.sortValue(bucket, name) > others)
                                          .toList();
                                  if (!isComplete && certain.size() < list.size()) {
                                    throw new Unsettled(
                                        "it is ordered by an estimate, and more than "
                                            + Words.count(counted, "term")
                                            + " may lead");
                                  }
                                  return new TopBuckets(certain, isComplete, false, 0);
                                });
                      });
            });
  }

  /** Under a {@code min_doc_count} of 0, the first terms without documents fill a short list. */
  private CompletableFuture<TopBuckets> withEmptyTerms(TopBuckets ranking) {
    if (ranking.buckets().size() >= list.size()
        || node.options().path("min_doc_count").asLong(1) > 0
        || !list.order().isByCountDescending()) {
      return completedFuture(ranking);
    }
    if (list.order().criteria().size() > 2) {
      throw new Unsettled(
          "terms without documents are ordered by more than their keys. It takes the documents (--copy)");
    }
    ObjectNode options = list.options().deepCopy().put("size", list.size()).put("min_doc_count", 0);
    options
        .putObject("order")
        .put(Outline.BY_KEY, list.order().criteria().get(1).ascending() ? "asc" : "desc");
    SearchBatcher.Weight weight =
        new SearchBatcher.Weight(
            node.outline(), list.size(), (long) list.size() * finder.batcher().session().shards());
    return finder
        .batcher()
        .ask(scope, Json.object().set(list.kind(), options), weight)
        .thenApply(
            json ->
                new TopBuckets(
                    Stream.concat(
                            ranking.buckets().stream(),
                            list.read(json).stream().filter(bucket -> bucket.docCount() == 0))
                        .toList(),
                    false,
                    true,
                    0));
  }

  private CompletableFuture<Result> result(TopBuckets ranking) {
    Set<Object> ranked = ranking.buckets().stream().map(Bucket::key).collect(Collectors.toSet());
    List<Bucket> unranked =
        known.reported().values().stream()
            .filter(bucket -> !ranked.contains(bucket.key()))
            .toList();
    int size = Math.min(list.size(), ranking.buckets().size());
    finder.lists().add(new ProvedList(scope, list, access, ranking.buckets()));
    return proof(list)
        .count(unranked, scope.documents())
        .thenCompose(
            outsiders -> {
              List<Bucket> all = new ArrayList<>(ranking.buckets());
              all.addAll(outsiders);
              int[] positions =
                  IntStream.range(0, all.size())
                      .filter(
                          i ->
                              i < size
                                  ? finder.needsChildren(all.get(i), known)
                                  : known.reported().containsKey(all.get(i).key()))
                      .toArray();
              return fill(IntStream.of(positions).mapToObj(all::get).toList(), node.children())
                  .thenApply(
                      filled -> {
                        IntStream.range(0, positions.length)
                            .forEach(i -> all.set(positions[i], filled.get(i)));
                        List<Bucket> tail = all.subList(size, all.size());
                        Cut cut =
                            new Cut(
                                tail.stream().map(Bucket::key).toList(),
                                tail::get,
                                ranking.buckets().size() - size,
                                ranking.mayTieFurther());
                        return new Result.Buckets(
                            node.kind(), Json.object(), all.subList(0, size), false, cut);
                      });
            });
  }

  /** Which buckets belong is unknown, but the reported ones can still be checked. */
  private CompletableFuture<Result> reportedAlone(String reason) {
    return proof(list)
        .count(List.copyOf(known.reported().values()), scope.documents())
        .thenCompose(counted -> fill(counted, node.children()))
        .thenApply(
            filled ->
                new Unproved(
                    reason,
                    new Result.Buckets(node.kind(), Json.object(), filled, false),
                    Double.NaN,
                    Double.NaN))
        .exceptionally(
            failure -> {
              Unsettled.rethrowDefect(failure);
              return Unproved.because(reason);
            })
        .thenApply(Unproved::asResult);
  }

  private CompletableFuture<List<Bucket>> sort(List<Bucket> buckets) {
    return fill(buckets, list.orderChildren())
        .thenApply(new TrueOrder(list, finder.batcher().session())::sort);
  }

  private CompletableFuture<List<Bucket>> fill(List<Bucket> buckets, List<RequestNode> children) {
    return finder.fill(buckets, children, scope, access.to(buckets), known);
  }

  private ListProof proof(ListRequest request) {
    return new ListProof(
        finder.batcher(), request, scope, access, known.reported().keySet(), this::sort);
  }
}
