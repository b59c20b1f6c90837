package dev.shardlab.memory;

/**
 * Follows something that grows with a request, such as a tree or a response. The heap must always
 * have room for as much again, because what was gathered is next copied or worked on. A small
 * request never gets as far as asking.
 */
public final class Meter {
  public static final int BYTES_A_LOOK = 1 << 20;

  private long total;
  private long nextLook = BYTES_A_LOOK;

  /** Notes about how many more bytes are taken, and throws {@link HeapFull} if that is too many. */
  public void add(long bytes) {
    total += bytes;
    if (total >= nextLook) {
      nextLook = total + BYTES_A_LOOK;
      MemoryBreaker.HEAP.admitRequest(total);
    }
  }
}
