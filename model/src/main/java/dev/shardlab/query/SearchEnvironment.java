package dev.shardlab.query;

import dev.shardlab.engine.Engine;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.memory.SearchBudget;
import org.jspecify.annotations.Nullable;

/** What a node supplies to one search, since the model has no clock or randomness of its own. */
public record SearchEnvironment(
    Engine engine,
    long nowMillis,
    long seed,
    int cores,
    SearchBudget budget,
    CachedFilters filters,
    Shortcuts shortcuts,
    @Nullable ShardPosition position,
    SliceSettings slices) {
  /** For a search of all shards of one index, where a shard's position is its number. */
  public SearchEnvironment(
      Engine engine,
      long nowMillis,
      long seed,
      int cores,
      SearchBudget budget,
      CachedFilters filters,
      Shortcuts shortcuts) {
    this(engine, nowMillis, seed, cores, budget, filters, shortcuts, null, SliceSettings.NONE);
  }

  /** One core, no deadline and no query cache. */
  public static SearchEnvironment of(Engine engine, long nowMillis, long seed) {
    return new SearchEnvironment(
        engine,
        nowMillis,
        seed,
        1,
        SearchBudget.unlimited(),
        CachedFilters.NONE,
        Shortcuts.AUTOMATIC);
  }

  public SearchEnvironment with(Shortcuts others) {
    return new SearchEnvironment(
        engine, nowMillis, seed, cores, budget, filters, others, position, slices);
  }

  public SearchEnvironment at(ShardPosition other) {
    return new SearchEnvironment(
        engine, nowMillis, seed, cores, budget, filters, shortcuts, other, slices);
  }

  public SearchEnvironment with(SliceSettings ofCluster) {
    return new SearchEnvironment(
        engine, nowMillis, seed, cores, budget, filters, shortcuts, position, ofCluster);
  }
}
