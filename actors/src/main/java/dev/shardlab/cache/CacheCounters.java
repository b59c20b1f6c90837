package dev.shardlab.cache;

/** The look-ups in the two caches. Unlike a copy's statistics, these outlive the copy. */
public record CacheCounters(LookupCounter requests, LookupCounter queries) {
  public CacheCounters() {
    this(new LookupCounter(), new LookupCounter());
  }
}
