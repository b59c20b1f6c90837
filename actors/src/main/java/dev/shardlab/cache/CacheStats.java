package dev.shardlab.cache;

/** What one cache has done for some shards. */
public record CacheStats(
    long hits, long misses, long stored, long evictions, long entries, long bytes) {
  public static final CacheStats NONE = new CacheStats(0, 0, 0, 0, 0, 0);

  public CacheStats plus(CacheStats other) {
    return new CacheStats(
        hits + other.hits,
        misses + other.misses,
        stored + other.stored,
        evictions + other.evictions,
        entries + other.entries,
        bytes + other.bytes);
  }
}
