package dev.shardlab.shard;

import dev.shardlab.engine.EngineException;
import java.time.Duration;

/**
 * A claim on a snapshot, so that later rounds of a search read what its first round read. The node
 * drops it when it is released, when it has not been used for {@code keepAlive}, or with its index.
 */
public record Lease(long id, Duration keepAlive) {
  public Lease {
    keepAlive = Shard.schedulable(keepAlive);
  }

  /** The engines' refusal of a scroll or a fetch that comes too late. */
  public static EngineException missing(long id) {
    return new EngineException(
        404, "search_context_missing_exception", "No search context found for id [" + id + "]");
  }
}
