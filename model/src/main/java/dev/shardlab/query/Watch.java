package dev.shardlab.query;

import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/** Stops one piece of work once its time is up or the heap is nearly full. Confined to a thread. */
public final class Watch {
  /** Reading the heap's figures takes a lock, so several checks share one look. */
  private static final int CHECKS_A_LOOK = 32;

  private static final int STEPS_A_CHECK = 32;
  private static final int SMALL_BYTES = 1 << 18;

  private final BooleanSupplier expired;
  private final LongConsumer memory;
  private int checks;
  private int steps;

  /**
   * @param memory is told of bytes that are about to be taken, and throws if they do not fit
   */
  public Watch(BooleanSupplier expired, LongConsumer memory) {
    this.expired = expired;
    this.memory = memory;
  }

  public static Watch unlimited() {
    return new Watch(() -> false, bytes -> {});
  }

  /** Throws {@link DeadlineExceeded} once time is up, and a 429 once the heap is nearly full. */
  public void check() {
    if (expired.getAsBoolean()) {
      throw new DeadlineExceeded();
    }
    if (++checks % CHECKS_A_LOOK == 0) {
      memory.accept(0);
    }
  }

  /** A {@link #check} for steps that may cost less than reading the clock, such as one bucket. */
  public void step() {
    if (++steps % STEPS_A_CHECK == 0) {
      check();
    }
  }

  /** Call it before taking memory that the request, and not the data alone, makes large. */
  public void reserve(long bytes) {
    if (bytes >= SMALL_BYTES) {
      check();
      memory.accept(bytes);
    }
  }
}
