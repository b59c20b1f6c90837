package dev.shardlab.operation;

import dev.shardlab.search.SearchRequest;
import dev.shardlab.shard.Lease;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Everything needed to get the next page of a search. Every page has the same time and seed.
 *
 * @param targets the shards to search
 * @param skipped how many more were found unable to match
 */
public record Cursor(
    SearchScope scope,
    List<SearchScope.Target> targets,
    int skipped,
    SearchRequest request,
    Lease lease,
    long nowMillis,
    long seed) {
  static CompletableFuture<Cursor> open(
      Session session, SearchScope scope, SearchRequest request, Duration keepAlive) {

    Lease lease = new Lease((session.random().nextLong() ^ session.salt()) >>> 1, keepAlive);
    long nowMillis = session.dateMathNowMillis();
    long seed = session.random().nextLong();
    List<SearchScope.Target> all = scope.targets(session, seed);
    return new PreFilter(session, scope, request, nowMillis)
        .narrow(all)
        .thenApply(
            kept ->
                new Cursor(scope, kept, all.size() - kept.size(), request, lease, nowMillis, seed));
  }

  Cursor next(SearchRequest nextPage) {
    return new Cursor(scope, targets, skipped, nextPage, lease, nowMillis, seed);
  }

  Cursor over(List<SearchScope.Target> others) {
    return new Cursor(scope, List.copyOf(others), skipped, request, lease, nowMillis, seed);
  }

  Cursor keptFor(Duration keepAlive) {
    return new Cursor(
        scope, targets, skipped, request, new Lease(lease.id(), keepAlive), nowMillis, seed);
  }

  void release(Session session) {
    targets.forEach(target -> target.release(session, lease));
  }
}
