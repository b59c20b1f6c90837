package dev.shardlab.operation;

import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.ShardResult;
import java.util.List;

/** Sees each query round of a search, inside the actor that runs it. */
@FunctionalInterface
public interface RoundListener {
  RoundListener NONE = (request, results) -> {};

  /** {@code results} are those of the shards that answered. */
  void answered(SearchRequest request, List<ShardResult> results);
}
