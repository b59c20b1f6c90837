package dev.shardlab.fielddata;

import dev.shardlab.memory.DeadlineExceeded;
import dev.shardlab.memory.IncrementalBuild;
import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.memory.SearchBudget;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Owns everything that is built at first use for one segment, or for one snapshot. It is cleared by
 * {@code _cache/clear}, and by the breaker when memory runs short. A running search keeps the
 * entries that it holds, so clearing never disturbs it. Safe to share between threads.
 */
public final class FieldDataCache implements MemoryBreaker.Cache {
  static final int MAX_AD_HOC_ENTRIES = 32;
  private static final int AD_HOC_BYTES_PER_DOC = 32;
  private static final long WAIT_NANOS = 200_000;

  /** Names one kind of structure. Equal only to itself. */
  public static final class Key<T> {
    private final ToLongFunction<T> sizeInBytes;

    public Key(ToLongFunction<T> sizeInBytes) {
      this.sizeInBytes = sizeInBytes;
    }
  }

  private final long adHocLimitBytes;
  private final Map<Object, Entry> entries = new HashMap<>();

  /** The least recently used first. */
  private final Map<Object, Entry> adHocEntries = new LinkedHashMap<>(0, 0.75f, true);

  public FieldDataCache(long docCount) {
    this.adHocLimitBytes = AD_HOC_BYTES_PER_DOC * docCount;
  }

  /**
   * The structures of one subject, such as a field.
   *
   * @param adHoc whether requests can name any number of such subjects, as they can the keys of a
   *     {@code flattened} field. Only the most recently used of those are kept.
   */
  public synchronized Entry entry(Object subject, boolean adHoc) {
    Entry entry = (adHoc ? adHocEntries : entries).computeIfAbsent(subject, absent -> new Entry());
    if (adHocEntries.size() > MAX_AD_HOC_ENTRIES) {
      evict();
    }
    return entry;
  }

  public synchronized long sizeInBytes() {
    return sizeOf(entries) + sizeOf(adHocEntries);
  }

  @Override
  public synchronized void clear() {
    entries.clear();
    adHocEntries.clear();
  }

  /**
   * The newest entry stays however large it is, or repeating one request would always rebuild it.
   */
  private synchronized void evict() {
    while (adHocEntries.size() > 1
        && (adHocEntries.size() > MAX_AD_HOC_ENTRIES || sizeOf(adHocEntries) > adHocLimitBytes)) {
      adHocEntries.remove(adHocEntries.keySet().iterator().next());
    }
  }

  private static long sizeOf(Map<Object, Entry> some) {
    return some.values().stream()
        .flatMap(entry -> entry.slots.values().stream())
        .mapToLong(Slot::sizeInBytes)
        .sum();
  }

  /** The structures of one subject, which are evicted together. */
  public final class Entry {
    private final Map<Key<?>, Slot<?>> slots = new ConcurrentHashMap<>();

    /**
     * Builds the structure unless it exists. Both building and waiting for another search's build
     * stop at the deadline, and the next search resumes the build.
     *
     * @param bytesNeeded about the most that the build allocates, for which the breaker is asked
     */
    public <T> T get(
        Key<T> key, SearchBudget budget, long bytesNeeded, Supplier<IncrementalBuild<T>> start) {
      Slot<T> slot = slot(key);
      T value = slot.value;
      if (value != null) {
        return value;
      }
      while (!slot.lock.tryLock()) {
        budget.check();
        LockSupport.parkNanos(WAIT_NANOS);
      }
      try {
        return slot.build(budget, bytesNeeded, start);
      } finally {
        slot.lock.unlock();
        budget.breaker().register(FieldDataCache.this);
        evict();
      }
    }

    /** The structure if it has been built. */
    public <T> @Nullable T peek(Key<T> key) {
      return slot(key).value;
    }

    /**
     * The same as {@link #get} for a structure that a search can do without: null if memory is
     * short.
     */
    public <T> @Nullable T getIfRoom(
        Key<T> key, SearchBudget budget, long bytesNeeded, Supplier<IncrementalBuild<T>> start) {
      return slot(key).value != null || budget.breaker().hasRoomToCache(bytesNeeded)
          ? get(key, budget, bytesNeeded, start)
          : null;
    }

    @SuppressWarnings("unchecked") // A slot has the type of its key.
    private <T> Slot<T> slot(Key<T> key) {
      return (Slot<T>) slots.computeIfAbsent(key, Slot::new);
    }
  }

  private static final class Slot<T> {
    final Lock lock = new ReentrantLock();
    volatile @Nullable T value;
    private final Key<T> key;
    private @Nullable IncrementalBuild<T> paused;
    private int itemsDone;
    private volatile long pausedBytes;

    Slot(Key<T> key) {
      this.key = key;
    }

    long sizeInBytes() {
      T built = value;
      return built == null ? pausedBytes : key.sizeInBytes.applyAsLong(built);
    }

    /**
     * Only a deadline leaves the build to be resumed. Any other failure may have cut a step short.
     */
    T build(SearchBudget budget, long bytesNeeded, Supplier<IncrementalBuild<T>> start) {
      T built = value;
      if (built != null) {
        return built;
      }
      IncrementalBuild<T> build = paused;
      paused = null;
      pausedBytes = 0;
      if (build == null) {
        budget.reserve(bytesNeeded);
        build = start.get();
        itemsDone = 0;
      }
      try {
        while (itemsDone < build.size()) {
          int from = itemsDone;
          itemsDone += Math.min(build.itemsPerStep(), build.size() - from);
          build.step().add(from, itemsDone);
          budget.check();
        }
      } catch (DeadlineExceeded e) {
        paused = build;
        pausedBytes = bytesNeeded;
        throw e;
      }
      built = build.finish().get();
      value = built;
      return built;
    }
  }
}
