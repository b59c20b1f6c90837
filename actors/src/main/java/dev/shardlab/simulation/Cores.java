package dev.shardlab.simulation;

import dev.shardlab.segment.Effort;
import dev.shardlab.shard.Labour;
import dev.shardlab.shard.Processor;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;

/** One node's modelled cores. Each piece of work takes the core that is free first. */
public final class Cores implements Processor {
  /** Some weeks, which keeps the sum of a long queue from overflowing. */
  private static final double LONGEST_NANOS = 1e15;

  private final EventLoop loop;
  private final CostModel costs;
  private final long[] freeAtNanos;
  private final Map<Labour.Activity, Long> busyNanos = new EnumMap<>(Labour.Activity.class);
  private final Map<Effort.Unit, Long> counts = new EnumMap<>(Effort.Unit.class);
  private double slowdown = 1;
  private int resets;

  public Cores(EventLoop loop, CostModel costs, int cores) {
    this.loop = loop;
    this.costs = costs;
    this.freeAtNanos = new long[cores];
  }

  @Override
  public void spend(Supplier<Labour> work, long deadlineMillis, Runnable done, Runnable late) {
    Labour labour = work.get();
    int core = firstFree();
    long start = Math.max(loop.nowNanos(), freeAtNanos[core]);
    long end =
        start + (long) Math.min(costs.nanosOf(labour.effort().counts()) * slowdown, LONGEST_NANOS);
    long deadline = loop.endOf(deadlineMillis);
    freeAtNanos[core] = Math.max(start, Math.min(end, deadline));
    busyNanos.merge(labour.activity(), freeAtNanos[core] - start, Long::sum);
    labour.effort().counts().forEach((unit, count) -> counts.merge(unit, count, Long::sum));
    int resetsBefore = resets;
    loop.at(
        freeAtNanos[core],
        () -> {
          if (resets == resetsBefore) {
            (end > deadline ? late : done).run();
          }
        });
  }

  /** Work that starts from now on takes this many times as long. */
  public void slow(double factor) {
    slowdown = factor;
  }

  /** The node has stopped: the work in hand is never finished. */
  public void reset() {
    resets++;
    Arrays.fill(freeAtNanos, 0);
  }

  public Duration busyTime(Labour.Activity activity) {
    return Duration.ofNanos(busyNanos.getOrDefault(activity, 0L));
  }

  public long count(Effort.Unit unit) {
    return counts.getOrDefault(unit, 0L);
  }

  private int firstFree() {
    int first = 0;
    for (int core = 1; core < freeAtNanos.length; core++) {
      if (freeAtNanos[core] < freeAtNanos[first]) {
        first = core;
      }
    }
    return first;
  }
}
