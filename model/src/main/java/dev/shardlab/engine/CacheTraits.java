package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.OS2;

/** How the engines differ in what they cache. */
public final class CacheTraits {
  /**
   * The query cache skips a segment of at most half the shard's average size. Otherwise it skips
   * one with less than 3% of the shard.
   */
  public static final Trait CACHES_BY_AVERAGE_SEGMENT = Trait.since(ES8, OS2);

  private CacheTraits() {}
}
