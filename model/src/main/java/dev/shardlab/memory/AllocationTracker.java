package dev.shardlab.memory;

/**
 * Counts the bytes of something that grows with a request, such as a JSON tree or a response. The
 * heap must have room for as much again, since it is usually copied next. Below 1 MiB the breaker
 * is never asked.
 */
public final class AllocationTracker {
  public static final int BYTES_PER_CHECK = 1 << 20;

  private final MemoryBreaker breaker;
  private long total;
  private long nextCheck = BYTES_PER_CHECK;

  /** For reading requests and writing responses, which is real work even in a simulation. */
  public AllocationTracker() {
    this(MemoryBreaker.HEAP);
  }

  public AllocationTracker(MemoryBreaker breaker) {
    this.breaker = breaker;
  }

  /** Notes about how many more bytes are taken, and throws {@link HeapFull} if that is too many. */
  public void add(long bytes) {
    total += bytes;
    if (total >= nextCheck) {
      nextCheck = total + BYTES_PER_CHECK;
      breaker.admitRequest(total);
    }
  }
}
