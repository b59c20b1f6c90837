package dev.shardlab.cache;

import dev.shardlab.query.FilterReport;
import dev.shardlab.query.MissReason;
import dev.shardlab.search.ShardSearch;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.shard.Shard;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.ShardListener;
import dev.shardlab.shard.View;
import org.apache.pekko.actor.typed.ActorRef;

/** A node's two caches, as its shards and searchers see them. */
public record Caches(ActorRef<RequestCache.Command> requests, ActorRef<QueryCache.Command> queries)
    implements ShardListener {
  public record Published(View view) implements RequestCache.Command, QueryCache.Command {}

  public record Closed(ShardId shard) implements RequestCache.Command, QueryCache.Command {}

  @Override
  public void published(View view) {
    // The inner cache first: whatever the outer one lets through must find the shard there.
    queries.tell(new Published(view));
    requests.tell(new Published(view));
  }

  @Override
  public void searched(Shard.Search search, Snapshot snapshot, ShardSearch.Outcome outcome) {
    ShardId shard = search.query().shard();
    FilterReport filters = outcome.filters();
    if (!filters.used().isEmpty() || !filters.hits().isEmpty() || !filters.misses().isEmpty()) {
      queries.tell(new QueryCache.Report(shard, filters));
    }
    Shard.CacheKey key = search.cacheKey();
    if (key != null) {
      MissReason uncacheable = outcome.uncacheable();
      requests.tell(
          uncacheable == null
              ? new RequestCache.Computed(search.query(), key, snapshot, outcome.result())
              : new RequestCache.Uncacheable(shard, uncacheable));
    }
  }

  @Override
  public void closed(ShardId shard) {
    requests.tell(new Closed(shard));
    queries.tell(new Closed(shard));
  }
}
