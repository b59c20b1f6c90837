package dev.shardlab.shard;

import dev.shardlab.engine.EngineException;
import java.time.Duration;

/**
 * A claim on a snapshot, so that later rounds of a search read what its first round read. The node
 * drops it when it is released, when it has not been used for {@code keepAlive}, or with its index.
 *
 * @param followsMapping whether the snapshot is read with the index's current mapping and settings
 */
public record Lease(long id, Duration keepAlive, boolean followsMapping) {
  public Lease(long id, Duration keepAlive) {
    this(id, keepAlive, false);
  }

  /** As in the engines, a keep-alive can only grow. */
  public Lease extendedTo(Duration wanted) {
    return wanted.compareTo(keepAlive) > 0 ? new Lease(id, wanted, followsMapping) : this;
  }

  /** The engines' refusal of a search context that has been closed or has expired. */
  public static EngineException missing(long id) {
    return new EngineException(
        404, "search_context_missing_exception", "No search context found for id [" + id + "]");
  }
}
