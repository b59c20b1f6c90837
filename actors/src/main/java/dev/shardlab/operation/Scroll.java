package dev.shardlab.operation;

import dev.shardlab.engine.EngineException;
import dev.shardlab.network.Failure;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A search that is read page by page from the snapshots that its first page saw. */
public final class Scroll {

  public record Page(long scrollId, SearchResponse response) {}

  private Scroll() {}

  public static Operation<Page> open(SearchScope scope, SearchRequest request, Duration keepAlive) {
    SearchRequest first = request.scrolling();
    if (Boolean.TRUE.equals(scope.requestCache())) {
      throw EngineException.validation("[request_cache] cannot be used in a scroll context");
    }
    return session -> {
      session.state().settings().checkKeepAlive(keepAlive);
      return Cursor.open(session, scope, first, keepAlive)
          .thenCompose(cursor -> firstPage(session, cursor));
    };
  }

  /** Without a {@code keepAlive}, the last one given holds again. */
  public static Operation<Page> next(long scrollId, @Nullable Duration keepAlive) {
    return session -> {
      if (keepAlive != null) {
        session.state().settings().checkKeepAlive(keepAlive);
      }
      return session
          .loadScroll(scrollId)
          .exceptionally(
              error -> {
                throw expired(Failure.of(error).toException());
              })
          .thenApply(cursor -> keepAlive == null ? cursor : cursor.keptFor(keepAlive))
          .thenCompose(
              cursor ->
                  page(session, new SearchRounds(session, cursor, SearchRounds.Leasing.RESUME)));
    };
  }

  /** Closes the given scrolls, or all if none is given, and counts the shard contexts freed. */
  public static Operation<Integer> clear(List<Long> scrollIds) {
    return session ->
        session
            .dropScrolls(scrollIds)
            .thenApply(
                cursors -> {
                  cursors.forEach(cursor -> cursor.release(session));
                  return cursors.stream().mapToInt(cursor -> cursor.targets().size()).sum();
                });
  }

  private static CompletableFuture<Page> firstPage(Session session, Cursor cursor) {
    SearchRounds rounds = new SearchRounds(session, cursor, SearchRounds.Leasing.TAKE);
    return page(session, rounds)
        .whenComplete(
            (page, error) -> {
              if (error != null) {
                rounds.cursor().release(session);
              }
            });
  }

  private static CompletableFuture<Page> page(Session session, SearchRounds rounds) {
    return rounds
        .run()
        .thenCompose(
            page ->
                session
                    .saveScroll(rounds.cursor().next(page.ranking().nextPage()))
                    .thenApply(saved -> new Page(saved.lease().id(), page.response())));
  }

  private static EngineException expired(EngineException missing) {
    return SearchErrors.ofPhase(
        "query",
        "all shards failed",
        List.of(new SearchResponse.Failure("_na_", -1, "_na_", missing)),
        missing);
  }
}
