package dev.shardlab.operation;

import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.shard.Lease;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A search: one round to query every shard, and one to fetch the winning hits. */
public record Search(SearchScope scope, SearchRequest request)
    implements Operation<SearchResponse> {
  @Override
  public CompletableFuture<SearchResponse> run(Session session) {
    List<SearchScope.Target> targets = scope.targets(session);
    Lease lease = new Lease(session.random().nextLong(), session.patience().multipliedBy(2));
    Cursor cursor =
        new Cursor(
            scope, targets, request, lease, session.nowMillis(), session.random().nextLong());
    boolean fetches = request.size() > 0;
    return new SearchRounds(
            session, cursor, fetches ? SearchRounds.Leasing.TAKE : SearchRounds.Leasing.NONE)
        .run()
        .thenApply(SearchRounds.Page::response)
        .whenComplete(
            (response, error) -> {
              if (fetches) {
                cursor.release(session);
              }
            });
  }
}
