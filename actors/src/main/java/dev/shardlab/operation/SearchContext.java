package dev.shardlab.operation;

import dev.shardlab.engine.EngineException;
import dev.shardlab.network.Failure;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.shard.Lease;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A scroll or a point in time: leases on some shards that outlast the request which took them. */
public sealed interface SearchContext permits Cursor, PointInTime {
  enum Kind {
    SCROLL,
    POINT_IN_TIME
  }

  Kind kind();

  /** Its id is the context's. */
  Lease lease();

  /** Each with the copy that holds the lease. */
  List<SearchScope.Target> targets();

  SearchContext keptFor(Duration keepAlive);

  default void release(Session session) {
    targets().forEach(target -> target.release(session, lease()));
  }

  /** Finds an open context, and starts its keep-alive again. That grows to the one given. */
  static CompletableFuture<SearchContext> resume(
      Session session, Kind kind, long id, Duration keepAlive) {
    return session
        .loadContext(kind, id, keepAlive)
        .exceptionally(
            error -> {
              EngineException missing = Failure.of(error).toException();
              throw SearchErrors.ofPhase(
                  "query",
                  "all shards failed",
                  List.of(new SearchResponse.Failure("_na_", -1, "_na_", missing)),
                  missing);
            });
  }

  /**
   * Closes the given contexts, or all of their kind if none is given, and returns those that were
   * open.
   */
  static Operation<List<SearchContext>> close(Kind kind, List<Long> ids) {
    return session ->
        session
            .dropContexts(kind, ids)
            .thenApply(
                contexts -> {
                  contexts.forEach(context -> context.release(session));
                  return contexts;
                });
  }
}
