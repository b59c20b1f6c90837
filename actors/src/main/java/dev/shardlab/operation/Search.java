package dev.shardlab.operation;

import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import java.util.concurrent.CompletableFuture;

/** A search: one round to query every shard, and one to fetch the winning hits. */
public record Search(SearchScope scope, SearchRequest request)
    implements Operation<SearchResponse> {
  @Override
  public CompletableFuture<SearchResponse> run(Session session) {
    return Cursor.open(session, scope, request, session.patience().multipliedBy(2))
        .thenCompose(cursor -> page(session, cursor))
        .thenApply(SearchRounds.Page::response);
  }

  private CompletableFuture<SearchRounds.Page> page(Session session, Cursor cursor) {
    if (request.size() == 0) {
      return new SearchRounds(session, cursor, SearchRounds.Leasing.NONE).run();
    }
    return new SearchRounds(session, cursor, SearchRounds.Leasing.TAKE)
        .run()
        .whenComplete((page, error) -> cursor.release(session));
  }
}
