package dev.shardlab.cache;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one cache: a shelf for each shard, with its own counters, under one limit for the
 * node. The least recently used entry leaves first, whichever shelf it is on.
 */
final class Shelves<K, V> {
  private final long maxEntries;
  private final long maxBytes;
  private final Set<Slot> leastRecentFirst = new LinkedHashSet<>();
  private long bytes;

  Shelves(long maxEntries, long maxBytes) {
    this.maxEntries = maxEntries;
    this.maxBytes = maxBytes;
  }

  Shelf newShelf() {
    return new Shelf();
  }

  /** Compared by identity, since the keys of different shelves may be equal. */
  private final class Slot {
    final Shelf shelf;
    final K key;
    final V value;
    final long size;

    Slot(Shelf shelf, K key, V value, long size) {
      this.shelf = shelf;
      this.key = key;
      this.value = value;
      this.size = size;
    }
  }

  final class Shelf {
    private final Map<K, Slot> slots = new HashMap<>();
    private @Nullable Map<K, V> contents;
    private long hits;
    private long misses;
    private long stored;
    private long evictions;

    /** The value, which now counts as just used; null if there is none. */
    @Nullable V use(K key) {
      Slot slot = slots.get(key);
      if (slot == null) {
        return null;
      }
      leastRecentFirst.remove(slot);
      leastRecentFirst.add(slot);
      return slot.value;
    }

    void count(int moreHits, int moreMisses) {
      hits += moreHits;
      misses += moreMisses;
    }

    void put(K key, V value, long size) {
      Slot slot = new Slot(this, key, value, size);
      if (size > maxBytes || slots.putIfAbsent(key, slot) != null) {
        return;
      }
      contents = null;
      stored++;
      bytes += size;
      leastRecentFirst.add(slot);
      while (bytes > maxBytes || leastRecentFirst.size() > maxEntries) {
        Slot oldest = leastRecentFirst.iterator().next();
        oldest.shelf.evictions++;
        oldest.shelf.remove(oldest);
      }
    }

    void removeIf(Predicate<K> stale) {
      slots.values().stream().filter(slot -> stale.test(slot.key)).toList().forEach(this::remove);
    }

    void clear() {
      removeIf(key -> true);
    }

    /** A copy that is safe to hand to another actor. It is made again only after a change. */
    Map<K, V> contents() {
      if (contents == null) {
        contents =
            slots.values().stream()
                .collect(Collectors.toUnmodifiableMap(slot -> slot.key, slot -> slot.value));
      }
      return contents;
    }

    CacheStats stats() {
      long size = slots.values().stream().mapToLong(slot -> slot.size).sum();
      return new CacheStats(hits, misses, stored, evictions, slots.size(), size);
    }

    private void remove(Slot slot) {
      slots.remove(slot.key);
      leastRecentFirst.remove(slot);
      bytes -= slot.size;
      contents = null;
    }
  }
}
