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
 * too long ago is forgotten, and is then a first sight again.
 */
final class Hindsight<K> {
  /** Twice the entries of the query cache. */
  static final int MAX_KEYS = 20_000;

  private static final long MAX_KEY_BYTES = 32 << 20;

  private final Belady belady;
  private final Set<Trace> leastRecentFirst = new LinkedHashSet<>();
  private long keyBytes;

  /** Takes the limits of the cache. */
  Hindsight(long maxEntries, long maxBytes) {
    this.belady = new Belady(maxEntries, maxBytes);
  }

  Diary newDiary(LookupCounter counter) {
    return new Diary(counter);
  }

  /** The time between two events that end every entry of a shard. */
  private static final class Era {
    @Nullable MissReason end;
  }

  /** The latest use of a key. Compared by identity, since different shards have equal keys. */
  private final class Trace {
    final Diary diary;
    final K key;
    final long keySize;
    final Era era;
    final Belady.Use use = belady.use();
    @Nullable MissReason loss;

    Trace(Diary diary, K key, long keySize) {
      this.diary = diary;
      this.key = key;
      this.keySize = keySize;
      this.era = diary.era;
    }
  }

  /** The look-ups of one shard. */
  final class Diary {
    private final Map<K, Trace> traces = new HashMap<>();
    private final LookupCounter counter;
    private Era era = new Era();

    private Diary(LookupCounter counter) {
      this.counter = counter;
    }

    void hit(K key, long entryBytes) {
      counter.hit();
      retrace(key, entryBytes);
    }

    /**
     * A miss that a policy might have avoided. What became of an earlier entry outranks {@code
     * otherwise}.
     */
    void miss(K key, long entryBytes, MissReason otherwise) {
      Trace earlier = traces.get(key);
      MissReason fate =
          earlier == null ? null : earlier.era.end != null ? earlier.era.end : earlier.loss;
      miss(requireNonNullElse(fate, otherwise));
      retrace(key, entryBytes);
    }

    /** A miss that no policy could have avoided. */
    void miss(MissReason reason) {
      counter.miss(reason);
    }

    /** The cache dropped this entry, or had no room for it. */
    void lose(K key, MissReason reason) {
      Trace trace = traces.get(key);
      if (trace != null) {
        trace.loss = reason;
      }
    }

    /** Every entry has ended, as it would have under any policy. */
    void loseAll(MissReason reason) {
      era.end = reason;
      era = new Era();
    }

    /** For keys that cannot come again. */
    void forgetIf(Predicate<K> gone) {
      traces.values().stream().filter(trace -> gone.test(trace.key)).toList().forEach(this::forget);
    }

    Lookups lookups() {
      return counter.lookups();
    }

    private void retrace(K key, long entryBytes) {
      Trace earlier = traces.get(key);
      if (earlier != null) {
        if (earlier.era.end == null && belady.tryHoldSince(earlier.use, entryBytes)) {
          counter.bestHit();
        }
        forget(earlier);
      }
      Trace trace = new Trace(this, key, earlier == null ? Footprint.of(key) : earlier.keySize);
      traces.put(key, trace);
      leastRecentFirst.add(trace);
      keyBytes += trace.keySize;
      while (leastRecentFirst.size() > MAX_KEYS || keyBytes > MAX_KEY_BYTES) {
        Trace oldest = leastRecentFirst.iterator().next();
        oldest.diary.forget(oldest);
      }
    }

    private void forget(Trace trace) {
      traces.remove(trace.key);
      leastRecentFirst.remove(trace);
      keyBytes -= trace.keySize;
      belady.forget(trace.use);
    }
  }
}
