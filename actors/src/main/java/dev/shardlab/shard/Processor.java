package dev.shardlab.shard;

import java.util.function.Supplier;

/**
 * Charges modelled time for work. An actor computes a result, spends its cost here, and replies in
 * the callback. That runs within the call, or else on a simulation's only thread, so it may use the
 * actor's fields, but not its context.
 */
public interface Processor {
  /** Under real time, the work has taken its time already. */
  Processor REAL = (work, deadlineMillis, done, late) -> done.run();

  /** Runs {@code late} at the deadline if the work would last beyond it, and else {@code done}. */
  void spend(Supplier<WorkDone> work, long deadlineMillis, Runnable done, Runnable late);

  default void spend(Supplier<WorkDone> work, Runnable done) {
    spend(work, Long.MAX_VALUE, done, done);
  }
}
