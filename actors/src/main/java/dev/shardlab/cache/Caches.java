package dev.shardlab.cache;

import dev.shardlab.network.Call;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.query.FilterReport;
import dev.shardlab.query.MissReason;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.ShardSearch;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.shard.PublishedSnapshot;
import dev.shardlab.shard.SearchListener;
import dev.shardlab.shard.Searcher;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.ShardQuery;
import org.apache.pekko.actor.typed.ActorRef;

/** A node's two caches, as the node and its searchers see them. */
public record Caches(ActorRef<RequestCache.Command> requests, ActorRef<QueryCache.Command> queries)
    implements SearchListener {
  /** Passes the request cache and then the query cache, on its way to the searchers. */
  public record Search(Searcher.Query work)
      implements RequestCache.Command, QueryCache.Command, Call {
    @Override
    public ReplyTo replyTo() {
      return work.replyTo();
    }
  }

  public record Published(PublishedSnapshot view)
      implements RequestCache.Command, QueryCache.Command {}

  public record Closed(ShardId shard) implements RequestCache.Command, QueryCache.Command {}

  public void search(ShardQuery query, Snapshot snapshot, ReplyTo replyTo) {
    requests.tell(new Search(new Searcher.Query(query, snapshot, this, replyTo)));
  }

  /** Only for a shard that has been published, and not closed since. */
  public void control(CacheControl control) {
    switch (control.cache()) {
      case REQUEST -> requests.tell(control);
      case QUERY -> queries.tell(control);
    }
  }

  public void published(PublishedSnapshot view) {
    // The query cache first, so that it knows the view of each search that the other passes on.
    queries.tell(new Published(view));
    requests.tell(new Published(view));
  }

  @Override
  public void searched(Searcher.Query search, ShardSearch.Outcome outcome) {
    ShardId shard = search.query().shard();
    FilterReport filters = outcome.filters();
    if (!filters.used().isEmpty() || !filters.hits().isEmpty() || !filters.misses().isEmpty()) {
      queries.tell(new QueryCache.Report(shard, filters));
    }
    SearchRequest key = search.cacheKey();
    if (key != null) {
      MissReason uncacheable = outcome.uncacheable();
      requests.tell(
          uncacheable == null
              ? new RequestCache.Computed(search.query(), key, search.snapshot(), outcome.result())
              : new RequestCache.Uncacheable(shard, uncacheable));
    }
  }

  public void closed(ShardId shard) {
    requests.tell(new Closed(shard));
    queries.tell(new Closed(shard));
  }
}
