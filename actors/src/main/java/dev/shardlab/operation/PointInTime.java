package dev.shardlab.operation;

import dev.shardlab.engine.PointInTimeTraits;
import dev.shardlab.network.Failure;
import dev.shardlab.script.runtime.Kind;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.shard.Lease;
import dev.shardlab.shard.SnapshotTask;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Some shards as they were at one moment, for any number of searches.
 *
 * @param targets with the filters that their aliases had then
 */
public record PointInTime(Lease lease, List<SearchScope.Target> targets, long creationMillis)
    implements SearchContext {

  public record Opened(PointInTime pointInTime, SearchResponse.Shards shards) {}

  /** Shards on which the query of {@code indexFilter} cannot match are left out. */
  public static Operation<Opened> open(
      SearchScope scope, SearchRequest indexFilter, Duration keepAlive) {
    return session -> {
      session.state().settings().checkPointInTimeKeepAlive(keepAlive, session.engine());
      Lease lease = new Lease(session.newLeaseId(), keepAlive, true);
      long nowMillis = session.dateMathNowMillis();

      AnyCopyCall<Boolean> take =
          new AnyCopyCall<>(
              session,
              scope.preference(),
              lease,
              target ->
                  session.read(
                      target.copy(),
                      new SnapshotTask.CanMatch(indexFilter, nowMillis),
                      lease,
                      false));
      return Futures.forEach(scope.targets(session, session.random().nextLong()), take::run)
          .thenCompose(
              results ->
                  save(session, scope, lease, results)
                      .whenComplete(
                          (opened, error) ->
                              results.stream()
                                  .filter(
                                      result ->
                                          error != null
                                              || Boolean.FALSE.equals(result.attempt().value()))
                                  .forEach(result -> result.target().release(session, lease))));
    };
  }

  private static CompletableFuture<Opened> save(
      Session session, SearchScope scope, Lease lease, List<AnyCopyCall.Result<Boolean>> results) {
    List<SearchScope.Target> kept = new ArrayList<>();
    List<SearchResponse.Failure> failures = new ArrayList<>();
    int skipped = 0;
    for (AnyCopyCall.Result<Boolean> result : results) {
      Failure failure = result.attempt().failure();
      if (failure != null) {
        failures.add(result.target().failed(failure));
        if (!session.engine().has(PointInTimeTraits.FORGETS_MISSING_SHARDS)) {
          kept.add(result.target().on(List.of()));
        }
      } else if (result.attempt().orThrow()) {
        kept.add(result.target());
      } else {
        skipped++;
      }
    }
    boolean allFailed = failures.size() == results.size();
    if (!failures.isEmpty() && (allFailed || !scope.allowsPartialResults(session))) {
      return CompletableFuture.failedFuture(
          SearchErrors.ofShards("open_point_in_time", allFailed, failures));
    }
    SearchResponse.Shards shards =
        new SearchResponse.Shards(
            results.size(), results.size() - failures.size(), skipped, failures);
    PointInTime pointInTime = new PointInTime(lease, List.copyOf(kept), session.nowMillis());
    return session
        .saveContext(
            pointInTime, session.state().settings().maxOpenPointInTimeContexts(session.engine()))
        .thenApply(saved -> new Opened(pointInTime, shards));
  }

  static CompletableFuture<SearchContext> resume(Session session, PointInTimeReference reference) {
    session.state().settings().checkPointInTimeKeepAlive(reference.keepAlive(), session.engine());
    return SearchContext.resume(session, Kind.POINT_IN_TIME, reference.id(), reference.keepAlive());
  }

  /**
   * The targets of a search. Those of a deleted index have no copy, unless that fails the search.
   */
  List<SearchScope.Target> targets(Session session, SearchScope scope) {
    boolean needsAll =
        session.engine().has(PointInTimeTraits.NEEDS_EVERY_INDEX)
            || !scope.allowsPartialResults(session);
    List<SearchScope.Target> current = new ArrayList<>();
    for (SearchScope.Target target : targets) {
      boolean deleted = target.shard().indexIn(session.state()) == null;
      if (deleted && needsAll) {
        throw target.shard().gone().toException();
      }
      current.add(deleted ? target.on(List.of()) : target);
    }
    return current;
  }

  @Override
  public Kind kind() {
    return Kind.POINT_IN_TIME;
  }

  @Override
  public PointInTime keptFor(Duration keepAlive) {
    return new PointInTime(lease.extendedTo(keepAlive), targets, creationMillis);
  }
}
