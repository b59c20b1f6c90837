package dev.shardlab.shard;

import dev.shardlab.engine.Engine;
import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.network.Outbox;
import java.time.Clock;
import java.util.function.BooleanSupplier;

/**
 * What the actors of one node share.
 *
 * @param cores the cores of the node that is imitated, which decide how a search is sliced
 */
public record NodeProfile(
    Engine engine,
    int cores,
    Clock clock,
    Outbox outbox,
    Processor processor,
    MemoryBreaker breaker,
    Cancellations cancellations) {
  /** For work on this node, which ends at the deadline or once it is cancelled. */
  public SearchBudget budget(long deadlineMillis, BooleanSupplier cancelled) {
    return new SearchBudget(
        new Pace(), () -> clock.millis() > deadlineMillis || cancelled.getAsBoolean(), breaker);
  }

  /**
   * True at first and then once a millisecond, in which a thread can take only some megabytes.
   * Virtual time stands still during a computation, so there the first look decides.
   */
  private static final class Pace implements BooleanSupplier {
    private static final long NANOS_A_LOOK = 1_000_000;

    private boolean begun;
    private long lastNanos;

    @Override
    public boolean getAsBoolean() {
      long nanos = System.nanoTime();
      if (begun && nanos - lastNanos < NANOS_A_LOOK) {
        return false;
      }
      begun = true;
      lastNanos = nanos;
      return true;
    }
  }
}
