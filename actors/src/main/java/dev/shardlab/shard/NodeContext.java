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
public record NodeContext(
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
        new CheckInterval(),
        () -> clock.millis() > deadlineMillis || cancelled.getAsBoolean(),
        breaker);
  }

  /**
   * Says when to check the deadline and the heap: at first, and then once a millisecond, in which a
   * thread can allocate only some megabytes. Virtual time stands still during a computation, so in
   * a simulation the first check decides.
   */
  private static final class CheckInterval implements BooleanSupplier {
    private static final long NANOS_PER_CHECK = 1_000_000;

    private boolean begun;
    private long lastNanos;

    @Override
    public boolean getAsBoolean() {
      long nanos = System.nanoTime();
      if (begun && nanos - lastNanos < NANOS_PER_CHECK) {
        return false;
      }
      begun = true;
      lastNanos = nanos;
      return true;
    }
  }
}
