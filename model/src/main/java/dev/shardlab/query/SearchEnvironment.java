package dev.shardlab.query;

import dev.shardlab.engine.Engine;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/**
 * What a node supplies to one search, since the model has no clock or randomness of its own.
 *
 * @param expired whether the search has run out of time
 * @param memory is told of bytes that are about to be taken, and throws if they do not fit
 */
public record SearchEnvironment(
    Engine engine,
    long nowMillis,
    long seed,
    int cores,
    BooleanSupplier expired,
    LongConsumer memory,
    CachedFilters filters) {

  /** With no limit on memory. */
  public SearchEnvironment(
      Engine engine,
      long nowMillis,
      long seed,
      int cores,
      BooleanSupplier expired,
      CachedFilters filters) {
    this(engine, nowMillis, seed, cores, expired, bytes -> {}, filters);
  }

  /** One core, no deadline and no query cache. */
  public static SearchEnvironment of(Engine engine, long nowMillis, long seed) {
    return new SearchEnvironment(engine, nowMillis, seed, 1, () -> false, CachedFilters.NONE);
  }
}
