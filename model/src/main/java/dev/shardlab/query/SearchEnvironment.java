package dev.shardlab.query;

import dev.shardlab.engine.Engine;

/** What a node supplies to one search, since the model has no clock or randomness of its own. */
public record SearchEnvironment(
    Engine engine, long nowMillis, long seed, int cores, Watch watch, CachedFilters filters) {
  /** One core, no deadline and no query cache. */
  public static SearchEnvironment of(Engine engine, long nowMillis, long seed) {
    return new SearchEnvironment(engine, nowMillis, seed, 1, Watch.unlimited(), CachedFilters.NONE);
  }
}
