package dev.shardlab.inplace;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.text.Words;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Proves which buckets lead a list. It asks wider until the engine's bound shows that no unseen
 * term can be among them, or until no shard cuts. Where one search cannot hold that, it takes
 * partitions.
 */
final class ListProof {
  /** Ranks beyond the list's end, for the buckets that were reported and do not belong. */
  static final int TAIL = 1_000;

  private static final int INNER_TAIL = 40;
  private static final int GROWTH = 8;
  private static final double MARGIN = 1.2;

  /** Each takes a search of its own for the value that it is ordered by. */
  private static final int MOST_SORTED_HERE = 20_000;

  /** Gives buckets with exact counts their true order. */
  interface Sorter {
    CompletableFuture<List<Bucket>> sort(List<Bucket> buckets);
  }

  private final SearchBatcher batcher;
  private final ListRequest list;
  private final BucketScope scope;
  private final TermAccess access;
  private final Set<Object> reported;
  private final Sorter sorter;
  private final long wanted;

  ListProof(
      SearchBatcher batcher,
      ListRequest list,
      BucketScope scope,
      TermAccess access,
      Set<Object> reported,
      Sorter sorter) {
    this.batcher = batcher;
    this.list = list;
    this.scope = scope;
    this.access = access;
    this.reported = reported;
    this.sorter = sorter;
    this.wanted =
        list.size() == Integer.MAX_VALUE
            ? TAIL
            : 2L * list.size() + (scope.path().isEmpty() ? TAIL : INNER_TAIL);
  }

  CompletableFuture<TopBuckets> rank() {
    return list(
        Partition.of(list.options()),
        Math.max(wanted, list.node().options().path("shard_size").asLong()),
        -1);
  }

  /**
   * @param terms about how many the partition has, or -1 if that has not been asked
   */
  private CompletableFuture<TopBuckets> list(Partition partition, long shardSize, long terms) {
    int perShard = (int) Math.min(shardSize, Integer.MAX_VALUE);
    int size =
        (int)
            Math.min(
                batcher.bucketLimit(),
                list.isSelective() || list.isGrid() ? shardSize : Math.min(shardSize, wanted));
    long most = terms < 0 ? scope.documents() : terms;
    SearchBatcher.Weight weight =
        new SearchBatcher.Weight(
            list.node().outline(),
            Math.min(size, most),
            Math.min(
                scope.documents() / partition.count(),
                Math.min(shardSize, most) * batcher.session().shards()));
    return batcher.askOrShrink(
        scope,
        list.listing(partition, size, perShard),
        weight,
        json -> judge(json, partition, size, perShard, terms),
        () -> list(partition, shardSize, terms));
  }

  private CompletableFuture<TopBuckets> judge(
      JsonNode json, Partition partition, int size, int shardSize, long terms) {
    List<Bucket> buckets = list.read(json);
    long total = Partition.totalOf(json);
    boolean isShort = buckets.size() < size;
    long bound = isShort ? 0 : boundOf(json, total, shardSize);
    List<Bucket> accepted = buckets.stream().filter(list::accepts).toList();
    if (bound == 0) {
      boolean isComplete = isShort || buckets.get(size - 1).docCount() > list.mostDocuments();
      if (isComplete || (list.canClusterSort() && accepted.size() >= list.size())) {
        if (partition.equals(Partition.of(list.options()))) {
          access.repeat(buckets, shardSize);
        }
        TopBuckets ranking = new TopBuckets(accepted, isComplete, !isComplete, total);
        return completedFuture(
            list.canClusterSort() && !list.isGrid()
                ? ranking.limit(list.size() + (long) TAIL)
                : ranking);
      }
    }
    if (list.order().isByCountDescending() && bound >= 0) {
      long unseen = bound + buckets.get(size - 1).docCount();

      long threshold =
          accepted.size() < list.size()
              ? list.fewestDocuments()
              : accepted.get(list.size() - 1).docCount();
      if (threshold > unseen) {
        // A term below min_doc_count may yet reach it.
        return recount(
            buckets.stream()
                .filter(bucket -> list.acceptsKey().test(bucket.key().toString()))
                .toList(),
            bound,
            unseen,
            threshold,
            total);
      }
    }
    return widen(partition, shardSize, bound, total, terms);
  }

  /** The most documents that a term can have lost on the shards, or -1 if that is not known. */
  private long boundOf(JsonNode json, long total, int shardSize) {
    if (list.isGrid()) {
      return -1;
    }
    if (list.order().isByKey() && list.canClusterSort()) {
      return 0;
    }
    if (list.kind().equals("multi_terms")
        && batcher.session().cluster().engine().product().equals(Engine.ES8.product())) {
      // Its bound is not to be trusted. A shard's last term has at most its share of all documents,
      // and so has a slice's.
      return shardSize > total
          ? 0
          : list.order().isByCountDescending() ? 2 * total / shardSize : -1;
    }
    return json.path("doc_count_error_upper_bound").asLong(-1);
  }

  /** Counts every term that may reach the threshold, and ranks those that no other can pass. */
  private CompletableFuture<TopBuckets> recount(
      List<Bucket> listed, long bound, long unseen, long threshold, long total) {
    long lowest =
        listed.stream()
            .filter(bucket -> reported.contains(bucket.key()) && bucket.docCount() > unseen)
            .mapToLong(Bucket::docCount)
            .min()
            .orElse(threshold);
    boolean isCheap =
        list.kind().equals("terms")
            || listed.stream().filter(bucket -> bucket.docCount() + bound >= lowest).count()
                <= 2L * list.size();
    long reach = isCheap ? Math.min(lowest, threshold) : threshold;
    List<Bucket> candidates =
        listed.stream().filter(bucket -> bucket.docCount() + bound >= reach).toList();
    long others =
        Math.max(
            unseen,
            candidates.size() < listed.size()
                ? listed.get(candidates.size()).docCount() + bound
                : 0);
    return count(candidates, bound)
        .thenCompose(
            exact ->
                sorter.sort(
                    exact.stream()
                        .filter(list::accepts)
                        .filter(bucket -> bucket.docCount() > others)
                        .toList()))
        .thenApply(sorted -> new TopBuckets(sorted, sorted.size() < list.size(), false, total));
  }

  /**
   * The buckets with their exact counts, and no children.
   *
   * @param bound how many documents each may lack
   */
  CompletableFuture<List<Bucket>> count(List<Bucket> buckets, long bound) {
    BucketAccess way = access.to(buckets);
    SearchBatcher.Weight weight =
        new SearchBatcher.Weight(list.node().outline(), 1, batcher.session().shards());
    return SearchBatcher.all(
        buckets.stream()
            .map(
                bucket ->
                    batcher
                        .ask(
                            scope.inside(
                                way, bucket.key(), bucket.docCount(), bucket.docCount() + bound),
                            null,
                            weight)
                        .thenApply(json -> withCount(bucket, json.path("doc_count").asLong())))
            .toList());
  }

  private CompletableFuture<TopBuckets> widen(
      Partition partition, int shardSize, long bound, long total, long terms) {
    int shards = batcher.session().shards();
    long widest =
        Math.max(
            batcher.shardBucketLimit() / shards,
            scope.documents() <= batcher.shardBucketLimit() || list.isGrid()
                ? batcher.bucketLimit()
                : 0);
    // With one document in each shard's last term, the bound can fall no further.
    boolean mayFall =
        list.isGrid()
            || list.order().isByKey()
            || (list.order().isByCountDescending() && bound > shards);
    if (terms < 0 && mayFall && shardSize < (list.isGrid() ? batcher.bucketLimit() : widest)) {
      return list(partition, Math.min(widest, (long) GROWTH * shardSize), terms);
    }
    if (list.isGrid()) {
      throw new Unsettled(
          "it has more than "
              + Words.count(batcher.bucketLimit(), "cell")
              + ", which one search cannot list. Narrow its bounds, or use --copy");
    }
    if (terms >= 0) {
      return split(partition, 2, terms + terms / 2, total);
    }
    return estimateTerms(total)
        .thenCompose(
            estimate -> {
              if (!list.canClusterSort() && estimate > MOST_SORTED_HERE) {
                throw new Unsettled(
                    "it is ordered by an estimate, which would have to be checked for each of about "
                        + Words.count(estimate, "term"));
              }
              double parts =
                  MARGIN
                      * Math.max(
                          (double) Math.min(total, estimate * shards) / batcher.shardBucketLimit(),
                          list.isSelective() ? (double) estimate / batcher.bucketLimit() : 0);
              if (parts > 1) {
                return split(
                    partition,
                    (int) Math.min(Integer.MAX_VALUE, Math.ceil(parts)),
                    estimate,
                    total);
              }
              return list(
                  partition,
                  Math.max(uncutSize(estimate), list.kind().equals("terms") ? 0 : total + 1),
                  estimate);
            });
  }

  private CompletableFuture<TopBuckets> split(
      Partition partition, int parts, long terms, long total) {
    TrueOrder order = new TrueOrder(list, batcher.session());
    if (list.kind().equals("multi_terms")) {
      return new CompositePages(batcher, order, scope).rank(terms).thenCompose(this::verified);
    }
    batcher.requireAffordable(parts);
    if (list.filtersTerms()) {
      return new ListProof(
              batcher,
              list.filteringHere(batcher.session().fields()),
              scope,
              access,
              reported,
              sorter)
          .rank();
    }
    return SearchBatcher.all(
            partition.split(parts).stream()
                .map(part -> list(part, uncutSize(terms / parts), terms / parts))
                .toList())
        .thenApply(
            all -> {
              TopBuckets merged = TopBuckets.merge(all, order);
              Partition.requireSameTotal(merged.total(), total);
              return merged;
            });
  }

  /** A composite can count a document twice, which would put a bucket too high. */
  private CompletableFuture<TopBuckets> verified(TopBuckets paged) {
    return count(
            paged.buckets().stream().limit(list.canClusterSort() ? list.size() : 0).toList(), 0)
        .thenApply(same -> paged);
  }

  /** Of tuples, at most. */
  private CompletableFuture<Long> estimateTerms(long total) {
    SearchBatcher.Weight weight =
        new SearchBatcher.Weight(list.node().outline(), 1, batcher.session().shards());
    return SearchBatcher.all(
            list.node()
                .outline()
                .sources()
                .map(
                    source ->
                        batcher.ask(
                            scope,
                            Json.object()
                                .set(
                                    "cardinality",
                                    RequestNode.valuesOf(source)
                                        .without(List.of("format", "time_zone"))),
                            weight))
                .toList())
        .thenApply(
            sketches -> {
              double tuples =
                  sketches.stream()
                      .mapToDouble(json -> json.path("value").asDouble())
                      .reduce(1, (a, b) -> a * b);
              return (long) Math.min((double) total, tuples / Partition.of(list.options()).count());
            });
  }

  /** A power of two, so that many buckets can share one aggregation. */
  private long uncutSize(long terms) {
    return Long.highestOneBit(Math.max(wanted, (long) (terms * MARGIN))) * 2;
  }

  private static Bucket withCount(Bucket bucket, long count) {
    return new Bucket(bucket.key(), bucket.label(), count, bucket.fields(), Results.NONE);
  }
}
