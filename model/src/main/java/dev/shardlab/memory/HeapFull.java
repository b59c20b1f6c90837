package dev.shardlab.memory;

import dev.shardlab.engine.EngineException;

/**
 * The breaker's refusal. It is not an {@link EngineException}, so that {@code lenient} and {@code
 * ignore_malformed} cannot swallow it.
 */
public final class HeapFull extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The heap belongs to the whole JVM, and so does its name. */
  private static volatile String heapName = "the heap";

  private final long wantedBytes;
  private final long freeBytes;
  private final boolean kept;

  HeapFull(long wantedBytes, long freeBytes, boolean kept) {
    super(heapName + " has no room for this " + (kept ? "write" : "request"), null, false, false);
    this.wantedBytes = wantedBytes;
    this.freeBytes = freeBytes;
    this.kept = kept;
  }

  /** For a JVM among several: from now on, its refusals say which one was full. */
  public static void nameJvm(String name) {
    heapName = "the heap of " + name;
  }

  public static String heapName() {
    return heapName;
  }

  public EngineException refusal() {
    return new EngineException(
            429,
            "circuit_breaking_exception",
            "[parent] Data too large: %s. Ask for less, delete an index, or give the JVM more heap with -Xmx"
                .formatted(getMessage()))
        .with("bytes_wanted", wantedBytes)
        .with("bytes_limit", freeBytes)
        .with("durability", kept ? "PERMANENT" : "TRANSIENT");
  }
}
