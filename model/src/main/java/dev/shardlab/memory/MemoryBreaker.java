package dev.shardlab.memory;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;

/**
 * Refuses work that would exhaust the heap. It reads the JVM's own figures, because an embedded
 * cluster shares the heap with its host, and it keeps no accounts, so it recovers as soon as anyone
 * frees memory.
 *
 * <p>Those figures include garbage, so before it refuses it collects, and if that is not enough,
 * clears the caches and collects again. After a collection it asks for one margin more than before:
 * otherwise a nearly full heap would be collected at every call.
 */
public enum MemoryBreaker {
  HEAP,

  /** For simulations, whose outcome must not depend on the real heap. */
  NONE;

  private static final Runtime JVM = Runtime.getRuntime();
  private static final long MAX_BYTES = JVM.maxMemory();

  /** Capped, so that data may fill nearly all of a large heap. */
  private static final long MARGIN = Math.min(MAX_BYTES / 20, 64 << 20);

  /** Writes stop first, so that a full cluster can still be refreshed and searched. */
  private static final int WRITE_MARGINS = 3;

  /** Memory that can be given back, because it can be built again. */
  public interface Cache {
    void clear();
  }

  /** Weak, so that a cache goes with its segment. */
  private static final Set<Cache> CACHES =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  /** Loaded lazily: finding the pools is slow, and a heap that is half empty never needs them. */
  private static final class Pools {
    /**
     * The old generation. Under the parallel and serial collectors that is only a part of the heap,
     * and a JVM that has filled it does little else than collect.
     */
    static final List<MemoryPoolMXBean> OLD = heap(MemoryPoolMXBean::isUsageThresholdSupported);

    /** What these hold will soon move to the old generation. */
    static final List<MemoryPoolMXBean> SURVIVORS =
        heap(pool -> pool.getName().contains("Survivor"));

    private static List<MemoryPoolMXBean> heap(Predicate<MemoryPoolMXBean> wanted) {
      return ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP && wanted.test(pool))
          .toList();
    }
  }

  /**
   * Throws {@link HeapFull} unless a request has room for so many more bytes, which it will free
   * again.
   */
  public void admitRequest(long bytes) {
    admit(bytes, MARGIN, false);
  }

  /** Throws {@link HeapFull} unless there is room to keep so many more bytes. */
  public void admitWrite(long bytes) {
    admit(bytes, WRITE_MARGINS * MARGIN, true);
  }

  /** For work that can wait, and so is not worth a collection. */
  public boolean hasRoom(long bytes) {
    return fits(bytes + MARGIN);
  }

  /** Whether an optional structure fits without taking room that a write would need. */
  public boolean hasRoomToCache(long bytes) {
    return hasRoom(bytes + WRITE_MARGINS * MARGIN);
  }

  /** Has the cache cleared when memory next runs short. Call it whenever the cache grows. */
  public void register(Cache cache) {
    if (this == HEAP) {
      CACHES.add(cache);
    }
  }

  /** Synchronized, so that two threads cannot both count on the same free memory. */
  public synchronized byte[] allocate(int bytes, long bytesToFollow) {
    admitRequest(bytes + bytesToFollow);
    return new byte[bytes];
  }

  private void admit(long bytes, long spare, boolean kept) {
    if (!fits(bytes + spare)) {
      collectFor(bytes, spare + MARGIN, kept);
    }
  }

  /** Checks again first: a thread that waited for the lock often finds that another made room. */
  private synchronized void collectFor(long bytes, long spare, boolean kept) {
    if (bytes < MAX_BYTES && !fits(bytes + spare)) {
      JVM.gc();
      if (!fits(bytes + spare) && clearCaches()) {
        JVM.gc();
      }
    }
    if (!fits(bytes + spare)) {
      throw new HeapFull(bytes, Math.max(0, free() - spare), kept);
    }
  }

  private static boolean clearCaches() {
    List<Cache> filled = new ArrayList<>(CACHES);
    filled.forEach(CACHES::remove);
    filled.forEach(Cache::clear);
    return !filled.isEmpty();
  }

  private boolean fits(long bytes) {
    return this == NONE || used() + bytes < MAX_BYTES / 2 || bytes <= free();
  }

  private static long used() {
    return JVM.totalMemory() - JVM.freeMemory();
  }

  private static long free() {
    long free = MAX_BYTES - used();
    long arriving = Pools.SURVIVORS.stream().mapToLong(pool -> pool.getUsage().getUsed()).sum();
    for (MemoryPoolMXBean pool : Pools.OLD) {
      MemoryUsage usage = pool.getUsage();
      free =
          usage.getMax() < 0 ? free : Math.min(free, usage.getMax() - usage.getUsed() - arriving);
    }
    return free;
  }
}
