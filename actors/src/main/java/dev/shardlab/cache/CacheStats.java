package dev.shardlab.cache;

/**
 * What one cache has done for some shards.
 *
 * @param misses as the engines count them: only where they look into the cache
 */
public record CacheStats(
    Lookups lookups, long misses, long stored, long evictions, long entries, long bytes) {
  public static final CacheStats NONE = new CacheStats(Lookups.NONE, 0, 0, 0, 0, 0);

  public long hits() {
    return lookups.hits();
  }

  public CacheStats plus(CacheStats other) {
    return new CacheStats(
        lookups.plus(other.lookups),
        misses + other.misses,
        stored + other.stored,
        evictions + other.evictions,
        entries + other.entries,
        bytes + other.bytes);
  }
}
