package dev.shardlab.operation;

import dev.shardlab.search.SearchRequest;
import dev.shardlab.shard.Lease;
import java.time.Duration;
import java.util.List;

/** Everything needed to get the next page of a search. Every page has the same time and seed. */
public record Cursor(
    SearchScope scope,
    List<SearchScope.Target> targets,
    SearchRequest request,
    Lease lease,
    long nowMillis,
    long seed) {
  Cursor with(SearchRequest next, Duration keepAlive) {
    return new Cursor(scope, targets, next, new Lease(lease.id(), keepAlive), nowMillis, seed);
  }

  void release(Session session) {
    targets.forEach(target -> session.release(target.shard(), lease));
  }
}
