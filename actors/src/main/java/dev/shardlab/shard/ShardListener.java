package dev.shardlab.shard;

import dev.shardlab.search.ShardSearch;
import dev.shardlab.segment.Snapshot;

/** How a node's shards and searchers keep its caches informed. Each call only sends messages. */
public interface ShardListener {
  /** Comes before the change is acknowledged, so that no later search can hit a stale entry. */
  void published(View view);

  /** Comes before the result is sent. */
  void searched(Shard.Search search, Snapshot snapshot, ShardSearch.Outcome outcome);

  void closed(ShardId shard);
}
