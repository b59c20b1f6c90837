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
 * The entries of one cache: a shelf for each shard, with its own counters, under one limit for the
 * node. The least recently used entry leaves first, whichever shelf it is on.
 */
final class Shelves<K, V> {
  private final long maxEntries;
  private final long maxBytes;
  private final Set<Slot> leastRecentFirst = new LinkedHashSet<>();
  private final Hindsight<K> hindsight;
  private final LookupCounter total;
  private long bytes;

  Shelves(long maxEntries, long maxBytes, LookupCounter total) {
    this.total = total;
    this.maxEntries = maxEntries;
    this.maxBytes = maxBytes;
    this.hindsight = new Hindsight<>(maxEntries, maxBytes);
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
    private final Hindsight<K>.Diary diary = hindsight.newDiary(new LookupCounter(total));
    private long misses;
    private long stored;
    private long evictions;

    /** The value, which counts as a hit and as just used; null if there is none. */
    @Nullable V use(K key) {
      Slot slot = slots.get(key);
      if (slot == null) {
        return null;
      }
      hit(slot.key, slot.size);
      return slot.value;
    }

    /** Counts a hit on an entry that was lent out, and may have left since. */
    void hit(K key, long size) {
      diary.hit(key, size);
      Slot slot = slots.get(key);
      if (slot != null) {
        leastRecentFirst.remove(slot);
        leastRecentFirst.add(slot);
      }
    }

    /**
     * Counts a miss of an entry that could have been here, for {@code reason} unless it once was.
     */
    void miss(K key, long size, MissReason reason) {
      misses++;
      diary.miss(key, size, slots.containsKey(key) ? MissReason.STILL_COMPUTING : reason);
    }

    /** Counts a miss of an entry that could not have been here. */
    void miss(MissReason reason) {
      misses++;
      diary.miss(reason);
    }

    /**
     * Counts a miss for which the engines do not look into the cache, so their statistics lack it.
     */
    void bypass(MissReason reason) {
      diary.miss(reason);
    }

    void put(K key, V value, long size) {
      if (size > maxBytes) {
        diary.lose(key, MissReason.TOO_LARGE);
        return;
      }
      Slot slot = new Slot(this, key, value, size);
      if (slots.putIfAbsent(key, slot) != null) {
        return;
      }
      contents = null;
      stored++;
      bytes += size;
      leastRecentFirst.add(slot);
      while (bytes > maxBytes || leastRecentFirst.size() > maxEntries) {
        Slot oldest = leastRecentFirst.iterator().next();
        oldest.shelf.evict(oldest);
      }
    }

    /** Drops the entries, and every memory, of keys that cannot come again. */
    void forgetIf(Predicate<K> gone) {
      slots.values().stream().filter(slot -> gone.test(slot.key)).toList().forEach(this::remove);
      diary.forgetIf(gone);
    }

    void clear(MissReason reason) {
      List.copyOf(slots.values()).forEach(this::remove);
      diary.loseAll(reason);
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
      return new CacheStats(diary.lookups(), misses, stored, evictions, slots.size(), size);
    }

    private void evict(Slot slot) {
      evictions++;
      diary.lose(slot.key, MissReason.EVICTED);
      remove(slot);
    }

    private void remove(Slot slot) {
      slots.remove(slot.key);
      leastRecentFirst.remove(slot);
      bytes -= slot.size;
      contents = null;
    }
  }
}
