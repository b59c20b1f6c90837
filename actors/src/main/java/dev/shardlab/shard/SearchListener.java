package dev.shardlab.shard;

import dev.shardlab.search.ShardSearch;

/** Gets what a searcher has computed, before the result is sent. It may only send messages. */
public interface SearchListener {
  void searched(Searcher.Query search, ShardSearch.Outcome outcome);
}
