package dev.shardlab.operation;

import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.script.runtime.Kind;
import dev.shardlab.search.ScoreOptions;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.shard.Lease;
import dev.shardlab.shard.SearchClock;
import dev.shardlab.shard.SnapshotTask;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;

/**
 * Everything needed to get the next page of a search. Every page has the same time and seed.
 *
 * @param targets the shards to search
 * @param skipped how many more were found unable to match
 * @param failed the places of the targets whose first query failed, which later pages leave out
 */
public record Cursor(
    SearchScope scope,
    List<SearchScope.Target> targets,
    int skipped,
    Set<Integer> failed,
    SearchRequest request,
    Lease lease,
    long nowMillis,
    long seed)
    implements SearchContext {
  /** With a new lease, or with that of the scope's point in time. */
  static CompletableFuture<Cursor> open(
      Session session, SearchScope scope, SearchRequest request, Duration keepAlive) {
    PointInTimeReference reference = scope.pointInTime();
    if (reference == null) {
      Lease lease = new Lease(session.newLeaseId(), keepAlive);
      return open(session, scope, request, lease, seed -> scope.targets(session, seed));
    }
    return PointInTime.resume(session, reference)
        .thenApply(PointInTime.class::cast)
        .thenCompose(
            held ->
                open(session, scope, request, held.lease(), seed -> held.targets(session, scope)));
  }

  private static CompletableFuture<Cursor> open(
      Session session,
      SearchScope scope,
      SearchRequest request,
      Lease lease,
      LongFunction<List<SearchScope.Target>> targets) {
    long nowMillis = session.dateMathNowMillis();
    long seed = session.random().nextLong();
    List<SearchScope.Target> all = targets.apply(seed);
    IndexPattern searched = scope.indices();
    for (ScoreOptions.IndexBoost boost : request.scoring().indexBoosts()) {
      var unused =
          new IndexPattern(
                  List.of(boost.indices().split(",")),
                  searched.ignoreUnavailable(),
                  searched.allowNoIndices(),
                  searched.expand())
              .resolve(session.state());
    }
    if (scope.globalStatistics() && all.size() > 1) {
      SnapshotTask.Statistics task =
          new SnapshotTask.Statistics(
              request,
              new SearchClock(
                  nowMillis, session.nowMillis() + session.patience().toMillis(), seed));
      Lease resumed = scope.pointInTime() == null ? null : lease;
      // A shard that fails here counts for nothing. The query round reports it.
      return Futures.forEach(
              all,
              target ->
                  Futures.attempt(
                      () -> session.read(target.copy(), task, resumed, resumed != null)))
          .thenApply(
              attempts -> attempts.stream().map(Attempt::value).filter(Objects::nonNull).toList())
          .thenApply(
              counts ->
                  new Cursor(
                      scope,
                      all,
                      0,
                      Set.of(),
                      request.withStatistics(counts),
                      lease,
                      nowMillis,
                      seed));
    }
    return new PreFilter(
            session, scope, request, nowMillis, scope.pointInTime() == null ? null : lease)
        .narrow(all)
        .thenApply(
            kept ->
                new Cursor(
                    scope,
                    kept,
                    all.size() - kept.size(),
                    Set.of(),
                    request,
                    lease,
                    nowMillis,
                    seed));
  }

  /** Only the first page counts the shards that were skipped. */
  Cursor next(SearchRequest nextPage, Set<Integer> failedFirst) {
    return new Cursor(scope, targets, 0, failedFirst, nextPage, lease, nowMillis, seed);
  }

  Cursor over(List<SearchScope.Target> others) {
    return new Cursor(scope, List.copyOf(others), skipped, failed, request, lease, nowMillis, seed);
  }

  @Override
  public Cursor keptFor(Duration keepAlive) {
    return new Cursor(
        scope, targets, skipped, failed, request, lease.extendedTo(keepAlive), nowMillis, seed);
  }

  @Override
  public Kind kind() {
    return Kind.SCROLL;
  }
}
