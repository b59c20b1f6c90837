package dev.shardlab.shard;

import dev.shardlab.engine.EngineException;
import java.util.function.LongSupplier;

/**
 * Refuses work that would exhaust the heap. It reads the JVM's own figures, because an embedded
 * cluster shares the heap with its host, and it keeps no state, so it recovers as soon as anyone
 * frees memory.
 *
 * <p>Those figures include garbage, so it collects before it refuses. After a collection it asks
 * for one margin more than before: otherwise a nearly full heap would be collected at every call.
 *
 * @param free the bytes by which the heap's use can still grow
 */
public record MemoryBreaker(LongSupplier free, Runnable collectGarbage, long margin) {
  private static final Runtime JVM = Runtime.getRuntime();

  /** The margin is capped so that data may fill nearly all of a large heap. */
  public static final MemoryBreaker HEAP =
      new MemoryBreaker(
          () -> JVM.maxMemory() - JVM.totalMemory() + JVM.freeMemory(),
          JVM::gc,
          Math.min(JVM.maxMemory() / 20, 64 << 20));

  /** For simulations, whose outcome must not depend on the real heap. */
  public static final MemoryBreaker NONE = new MemoryBreaker(() -> Long.MAX_VALUE, () -> {}, 0);

  /** Writes stop first, so that a full cluster can still be refreshed and searched. */
  private static final int WRITE_MARGINS = 3;

  /** Throws a 429 unless a request has room for so many more bytes, which it will free again. */
  public void admitRequest(long bytes) {
    admit("request", bytes, margin, "TRANSIENT");
  }

  /** Throws a 429 unless there is room to keep so many more bytes. */
  void admitWrite(long bytes) {
    admit("write", bytes, WRITE_MARGINS * margin, "PERMANENT");
  }

  /** For work that can wait, and so is not worth a collection. */
  boolean hasRoom(long bytes) {
    return free.getAsLong() - bytes >= margin;
  }

  private void admit(String what, long bytes, long spare, String durability) {
    if (free.getAsLong() - bytes >= spare) {
      return;
    }
    collectGarbage.run();
    long room = free.getAsLong() - spare - margin;
    if (room < bytes) {
      throw new EngineException(
              429,
              "circuit_breaking_exception",
              "[parent] Data too large: the heap has no room for this "
                  + what
                  + ". Ask for less, delete an index, or give the JVM more heap with -Xmx")
          .with("bytes_wanted", bytes)
          .with("bytes_limit", Math.max(0, room))
          .with("durability", durability);
    }
  }
}
