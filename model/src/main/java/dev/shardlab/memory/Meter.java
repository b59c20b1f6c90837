package dev.shardlab.memory;

/**
 * Counts the bytes of something that grows with a request, such as a JSON tree or a response. The
 * heap must have room for as much again, since it is usually copied next. Below 1 MiB the breaker
 * is never asked.
 */
public final class Meter {
  public static final int BYTES_A_LOOK = 1 << 20;

  private final MemoryBreaker breaker;
  private long total;
  private long nextLook = BYTES_A_LOOK;

  /** For reading requests and writing responses, which is real work even in a simulation. */
  public Meter() {
    this(MemoryBreaker.HEAP);
  }

  public Meter(MemoryBreaker breaker) {
    this.breaker = breaker;
  }

  /** Notes about how many more bytes are taken, and throws {@link HeapFull} if that is too many. */
  public void add(long bytes) {
    total += bytes;
    if (total >= nextLook) {
      nextLook = total + BYTES_A_LOOK;
      breaker.admitRequest(total);
    }
  }
}
