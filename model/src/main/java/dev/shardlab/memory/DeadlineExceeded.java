package dev.shardlab.memory;

/** Unwinds a search that has run out of time. */
public final class DeadlineExceeded extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public DeadlineExceeded() {
    super("the search ran out of time", null, false, false);
  }
}
