package dev.shardlab.cache;

import static java.util.Objects.requireNonNullElse;

import dev.shardlab.query.MissReason;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What one cache remembers of the keys that it has seen, whether it holds their entries or not. It
 * tells why a key missed, and whether any policy could have made it a hit. A key that was last seen
 * too long ago is forgotten, and then counts as new.
 */
final class KeyHistory<K> {
  /** Twice the entries of the query cache. */
  static final int MAX_KEYS = 20_000;

  private static final long MAX_KEY_BYTES = 32 << 20;

  private final Belady belady;
  private final Set<KeyUse> leastRecentFirst = new LinkedHashSet<>();
  private long keyBytes;

  /** Takes the limits of the cache. */
  KeyHistory(long maxEntries, long maxBytes) {
    this.belady = new Belady(maxEntries, maxBytes);
  }

  ShardHistory newShard(LookupCounter counter) {
    return new ShardHistory(counter);
  }

  /** The time between two events that end every entry of a shard. */
  private static final class Epoch {
    @Nullable MissReason end;
  }

  /** The latest use of a key. Compared by identity, since different shards have equal keys. */
  private final class KeyUse {
    final ShardHistory history;
    final K key;
    final long keySize;
    final Epoch epoch;
    final Belady.Use use = belady.use();
    @Nullable MissReason loss;

    KeyUse(ShardHistory history, K key, long keySize) {
      this.history = history;
      this.key = key;
      this.keySize = keySize;
      this.epoch = history.epoch;
    }
  }

  /** The look-ups of one shard. */
  final class ShardHistory {
    private final Map<K, KeyUse> lastUses = new HashMap<>();
    private final LookupCounter counter;
    private Epoch epoch = new Epoch();

    private ShardHistory(LookupCounter counter) {
      this.counter = counter;
    }

    void hit(K key, long entryBytes) {
      counter.hit();
      recordUse(key, entryBytes);
    }

    /**
     * A miss that a policy might have avoided. What became of an earlier entry outranks {@code
     * otherwise}.
     */
    void miss(K key, long entryBytes, MissReason otherwise) {
      KeyUse earlier = lastUses.get(key);
      MissReason dropReason =
          earlier == null ? null : earlier.epoch.end != null ? earlier.epoch.end : earlier.loss;
      miss(requireNonNullElse(dropReason, otherwise));
      recordUse(key, entryBytes);
    }

    /** A miss that no policy could have avoided. */
    void miss(MissReason reason) {
      counter.miss(reason);
    }

    /** The cache dropped this entry, or had no room for it. */
    void lose(K key, MissReason reason) {
      KeyUse keyUse = lastUses.get(key);
      if (keyUse != null) {
        keyUse.loss = reason;
      }
    }

    /** Every entry was invalidated, as it would have been under any policy. */
    void loseAll(MissReason reason) {
      epoch.end = reason;
      epoch = new Epoch();
    }

    /** For keys that cannot come again. */
    void forgetIf(Predicate<K> gone) {
      lastUses.values().stream()
          .filter(keyUse -> gone.test(keyUse.key))
          .toList()
          .forEach(this::forget);
    }

    Lookups lookups() {
      return counter.lookups();
    }

    private void recordUse(K key, long entryBytes) {
      KeyUse earlier = lastUses.get(key);
      if (earlier != null) {
        if (earlier.epoch.end == null && belady.tryHoldSince(earlier.use, entryBytes)) {
          counter.bestHit();
        }
        forget(earlier);
      }
      KeyUse keyUse =
          new KeyUse(this, key, earlier == null ? HeapEstimate.of(key) : earlier.keySize);
      lastUses.put(key, keyUse);
      leastRecentFirst.add(keyUse);
      keyBytes += keyUse.keySize;
      while (leastRecentFirst.size() > MAX_KEYS || keyBytes > MAX_KEY_BYTES) {
        KeyUse oldest = leastRecentFirst.iterator().next();
        oldest.history.forget(oldest);
      }
    }

    private void forget(KeyUse keyUse) {
      lastUses.remove(keyUse.key);
      leastRecentFirst.remove(keyUse);
      keyBytes -= keyUse.keySize;
      belady.forget(keyUse.use);
    }
  }
}
