package dev.shardlab.operation;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.shardlab.engine.RestTraits;
import dev.shardlab.hits.sort.DocSort;
import dev.shardlab.hits.sort.FieldSort;
import dev.shardlab.hits.sort.SortKey;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.settings.Setting;
import dev.shardlab.shard.Lease;
import dev.shardlab.shard.SnapshotTask;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The engines' "can match" round, which skips shards whose dates lie outside the query's range.
 *
 * @param resumed the lease whose snapshots are searched, or null for the latest ones
 */
record PreFilter(
    Session session,
    SearchScope scope,
    SearchRequest request,
    long nowMillis,
    @Nullable Lease resumed) {
  /** Over more shards than this, the extra round is thought to pay. */
  private static final int DEFAULT_THRESHOLD = 128;

  CompletableFuture<List<SearchScope.Target>> narrow(List<SearchScope.Target> targets) {
    if (targets.size() <= threshold(targets)
        || request.aggregations().needsEveryShard()
        || !request.suggestions().isEmpty()) {
      return completedFuture(targets);
    }
    return Futures.forEach(targets, this::canMatch)
        .thenApply(
            answers -> {
              List<SearchScope.Target> kept =
                  IntStream.range(0, targets.size())
                      .filter(answers::get)
                      .mapToObj(targets::get)
                      .toList();
              boolean maySkipAll =
                  session.engine().has(RestTraits.SKIPS_EVERY_SHARD)
                      && request.aggregations().isEmpty();
              return kept.isEmpty() && !maySkipAll ? List.of(targets.get(0)) : kept;
            });
  }

  private int threshold(List<SearchScope.Target> targets) {
    if (scope.preFilterShardSize() != null) {
      return scope.preFilterShardSize();
    }
    SortKey first = request.hits().sort().keys().get(0);
    if (first instanceof FieldSort || first instanceof DocSort) {
      return 1;
    }
    for (SearchScope.Target target : targets) {
      IndexMetadata index = target.shard().indexIn(session.state());
      if (index != null && index.settings().flag(Setting.BLOCK_WRITE)) {
        return 1;
      }
    }
    return DEFAULT_THRESHOLD;
  }

  /** A shard that does not answer is kept, so that the search reports its failure. */
  private CompletableFuture<Boolean> canMatch(SearchScope.Target target) {
    SnapshotTask.CanMatch task = new SnapshotTask.CanMatch(target.restrict(request), nowMillis);
    return Futures.attempt(() -> session.read(target.copy(), task, resumed, resumed != null))
        .thenApply(answer -> requireNonNullElse(answer.value(), true));
  }
}
