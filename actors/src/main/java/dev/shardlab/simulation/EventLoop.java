package dev.shardlab.simulation;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.pekko.actor.Cancellable;
import org.jspecify.annotations.Nullable;

/**
 * All that happens in a simulation, on the caller's thread. It runs a seeded random one of the
 * tasks that are ready, and when none is, jumps to the next timer.
 */
public final class EventLoop {
  /** Leaves room to add any two times. */
  private static final long LATEST_NANOS = Long.MAX_VALUE / 4;

  /** A task that waits for its time. Those of one instant keep their order. */
  static final class Timer implements Comparable<Timer>, Cancellable {
    private final long atNanos;
    private final long number;
    private @Nullable Runnable task;

    private Timer(long atNanos, long number, Runnable task) {
      this.atNanos = atNanos;
      this.number = number;
      this.task = task;
    }

    @Override
    public int compareTo(Timer other) {
      return atNanos == other.atNanos
          ? Long.compare(number, other.number)
          : Long.compare(atNanos, other.atNanos);
    }

    @Override
    public boolean cancel() {
      boolean wasWaiting = task != null;
      task = null;
      return wasWaiting;
    }

    @Override
    public boolean isCancelled() {
      return task == null;
    }
  }

  private final Instant start;
  private final SplittableRandom random;
  private final List<Runnable> ready = new ArrayList<>();
  private final Queue<Timer> timers = new PriorityQueue<>();
  private long timerCount;
  private long nowNanos;
  private double pauseShare;
  private long longestPauseNanos;

  public EventLoop(Instant start, SplittableRandom random) {
    this.start = start;
    this.random = random;
  }

  public Duration elapsed() {
    return Duration.ofNanos(nowNanos);
  }

  public Clock clock() {
    InstantSource source =
        new InstantSource() {
          @Override
          public Instant instant() {
            return start.plusNanos(nowNanos);
          }
        };
    return source.withZone(ZoneOffset.UTC);
  }

  /** A time that has passed means now. */
  public void at(Duration elapsed, Runnable task) {
    at(nanos(elapsed), task);
  }

  /** Runs all that is due up to this time, and stops the clock there. */
  public void runTo(Duration elapsed) {
    long endNanos = nanos(elapsed);
    while (step(endNanos)) {}
    nowNanos = Math.max(nowNanos, endNanos);
  }

  /** Runs until a condition holds, and says whether it came to hold within the limit. */
  public boolean runUntil(BooleanSupplier condition, Duration limit) {
    long endNanos = nanos(limit);
    while (!condition.getAsBoolean()) {
      if (!step(endNanos)) {
        return false;
      }
    }
    return true;
  }

  /** From now on, this share of the actors' turns is delayed by a random time. */
  public void pause(double share, Duration longest) {
    pauseShare = share;
    longestPauseNanos = nanos(longest);
  }

  /** Lets the actors that are not paused empty their mailboxes, which takes no time. */
  public void settle() {
    while (!ready.isEmpty()) {
      runReady();
    }
  }

  long nowNanos() {
    return nowNanos;
  }

  /** The first instant after a millisecond of the clock. */
  long endOf(long epochMillis) {
    return nanos(Duration.ofMillis(epochMillis).minusMillis(start.toEpochMilli() - 1));
  }

  void execute(Runnable task) {
    if (pauseShare > 0 && random.nextDouble() < pauseShare) {
      at(nowNanos + random.nextLong(longestPauseNanos + 1), task);
    } else {
      ready.add(task);
    }
  }

  Timer at(long nanos, Runnable task) {
    Timer timer = new Timer(Math.max(nanos, nowNanos), timerCount++, task);
    timers.add(timer);
    return timer;
  }

  private boolean step(long endNanos) {
    if (!ready.isEmpty()) {
      runReady();
      return true;
    }
    while (!timers.isEmpty() && timers.element().atNanos <= endNanos) {
      Timer timer = timers.remove();
      Runnable task = timer.task;
      if (task != null) {
        nowNanos = timer.atNanos;
        task.run();
        return true;
      }
    }
    return false;
  }

  private void runReady() {
    int last = ready.size() - 1;
    Collections.swap(ready, random.nextInt(ready.size()), last);
    ready.remove(last).run();
  }

  private static long nanos(Duration time) {
    return Math.min(TimeUnit.NANOSECONDS.convert(time), LATEST_NANOS);
  }
}
