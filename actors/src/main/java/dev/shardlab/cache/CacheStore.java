package dev.shardlab.cache;

import dev.shardlab.query.MissReason;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one cache: grouped by shard, each with its own counters, under one limit for the
 * node. The least recently used entry is evicted first, whichever shard it belongs to.
 */
final class CacheStore<K, V> {
  private final long maxEntries;
  private final long maxBytes;
  private final Set<CacheEntry> leastRecentFirst = new LinkedHashSet<>();
  private final KeyHistory<K> keyHistory;
  private final LookupCounter total;
  private long bytes;

  CacheStore(long maxEntries, long maxBytes, LookupCounter total) {
    this.total = total;
    this.maxEntries = maxEntries;
    this.maxBytes = maxBytes;
    this.keyHistory = new KeyHistory<>(maxEntries, maxBytes);
  }

  ShardEntries newShard() {
    return new ShardEntries();
  }

  /** Compared by identity, since the keys of different shards may be equal. */
  private final class CacheEntry {
    final ShardEntries owner;
    final K key;
    final V value;
    final long size;

    CacheEntry(ShardEntries owner, K key, V value, long size) {
      this.owner = owner;
      this.key = key;
      this.value = value;
      this.size = size;
    }
  }

  final class ShardEntries {
    private final Map<K, CacheEntry> entries = new HashMap<>();
    private @Nullable Map<K, V> contents;
    private final KeyHistory<K>.ShardHistory history =
        keyHistory.newShard(new LookupCounter(total));
    private long misses;
    private long stored;
    private long evictions;

    /** The value, which counts as a hit and as just used; null if there is none. */
    @Nullable V use(K key) {
      CacheEntry entry = entries.get(key);
      if (entry == null) {
        return null;
      }
      hit(entry.key, entry.size);
      return entry.value;
    }

    /** Counts a hit on an entry that a search was given, and that may have been evicted since. */
    void hit(K key, long size) {
      history.hit(key, size);
      CacheEntry entry = entries.get(key);
      if (entry != null) {
        leastRecentFirst.remove(entry);
        leastRecentFirst.add(entry);
      }
    }

    /**
     * Counts a miss of an entry that could have been here, for {@code reason} unless it once was.
     */
    void miss(K key, long size, MissReason reason) {
      misses++;
      history.miss(key, size, entries.containsKey(key) ? MissReason.STILL_COMPUTING : reason);
    }

    /** Counts a miss of an entry that could not have been here. */
    void miss(MissReason reason) {
      misses++;
      history.miss(reason);
    }

    /**
     * Counts a miss for which the engines do not look into the cache, so their statistics lack it.
     */
    void bypass(MissReason reason) {
      history.miss(reason);
    }

    void put(K key, V value, long size) {
      if (size > maxBytes) {
        history.lose(key, MissReason.TOO_LARGE);
        return;
      }
      CacheEntry entry = new CacheEntry(this, key, value, size);
      if (entries.putIfAbsent(key, entry) != null) {
        return;
      }
      contents = null;
      stored++;
      bytes += size;
      leastRecentFirst.add(entry);
      while (bytes > maxBytes || leastRecentFirst.size() > maxEntries) {
        CacheEntry oldest = leastRecentFirst.iterator().next();
        oldest.owner.evict(oldest);
      }
    }

    /** Drops the entries and the history of keys that cannot come again. */
    void forgetIf(Predicate<K> gone) {
      entries.values().stream()
          .filter(entry -> gone.test(entry.key))
          .toList()
          .forEach(this::remove);
      history.forgetIf(gone);
    }

    void clear(MissReason reason) {
      List.copyOf(entries.values()).forEach(this::remove);
      history.loseAll(reason);
    }

    /** A copy that is safe to hand to another actor. It is made again only after a change. */
    Map<K, V> contents() {
      if (contents == null) {
        contents =
            entries.values().stream()
                .collect(Collectors.toUnmodifiableMap(entry -> entry.key, entry -> entry.value));
      }
      return contents;
    }

    CacheStats stats() {
      long size = entries.values().stream().mapToLong(entry -> entry.size).sum();
      return new CacheStats(history.lookups(), misses, stored, evictions, entries.size(), size);
    }

    private void evict(CacheEntry entry) {
      evictions++;
      history.lose(entry.key, MissReason.EVICTED);
      remove(entry);
    }

    private void remove(CacheEntry entry) {
      entries.remove(entry.key);
      leastRecentFirst.remove(entry);
      bytes -= entry.size;
      contents = null;
    }
  }
}
