package dev.shardlab.operation;

import dev.shardlab.engine.EngineException;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** A search that is read page by page from the snapshots that its first page saw. */
public final class Scroll {

  /** The engines' {@code search.max_open_scroll_context}. */
  public static final int MAX_OPEN = 500;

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

  /** The longest keep-alive that was given so far holds again. */
  public static Operation<Page> next(long scrollId, Duration keepAlive) {
    return session -> {
      session.state().settings().checkKeepAlive(keepAlive);
      return SearchContext.resume(session, SearchContext.Kind.SCROLL, scrollId, keepAlive)
          .thenCompose(
              cursor ->
                  page(
                      session,
                      new SearchRounds(session, (Cursor) cursor, SearchRounds.Leasing.RESUME)));
    };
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
                    .saveContext(rounds.next(page), MAX_OPEN)
                    .thenApply(saved -> new Page(rounds.cursor().lease().id(), page.response())));
  }
}
