package dev.shardlab.cache;

import dev.shardlab.engine.EngineException;

/** The memory of each node's two caches. */
public record CacheSizes(long requestBytes, long queryBytes) {
  /** The engines' defaults, 1% and 10% of the heap, on a node with 2 GB. */
  public static final CacheSizes DEFAULT = new CacheSizes(20L << 20, 200L << 20);

  public CacheSizes {
    if (requestBytes < 0 || queryBytes < 0) {
      throw EngineException.illegalArgument("the size of a cache must be 0 or more bytes");
    }
  }
}
