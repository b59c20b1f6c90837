package dev.shardlab.query;

import dev.shardlab.memory.HeapFull;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/** Stops one piece of work once its time is up or the heap is nearly full. Confined to a thread. */
public final class Watch {
  private static final int STEPS_A_CHECK = 8;
  private static final int SMALL_BYTES = 1 << 18;

  private final BooleanSupplier due;
  private final BooleanSupplier expired;
  private final LongConsumer memory;
  private boolean begun;
  private int steps;

  /**
   * @param due whether a check should look at all, which costs more than asking this
   * @param memory is told of bytes that are about to be taken, and throws if they do not fit
   */
  public Watch(BooleanSupplier due, BooleanSupplier expired, LongConsumer memory) {
    this.due = due;
    this.expired = expired;
    this.memory = memory;
  }

  public static Watch unlimited() {
    return new Watch(() -> false, () -> false, bytes -> {});
  }

  /**
   * Throws {@link DeadlineExceeded} once time is up, and {@link HeapFull} once the heap is nearly
   * full. The first look spares the heap, so that brief work is not refused for what others have
   * taken.
   */
  public void check() {
    if (!due.getAsBoolean()) {
      return;
    }
    if (expired.getAsBoolean()) {
      throw new DeadlineExceeded();
    }
    if (begun) {
      memory.accept(0);
    }
    begun = true;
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
    } else {
      step();
    }
  }
}
