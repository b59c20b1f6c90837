package dev.shardlab.simulation;

import dev.shardlab.segment.Effort;
import dev.shardlab.shard.Processor;
import dev.shardlab.shard.WorkDone;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;

/** One node's modelled cores, which take work in the order in which it comes. */
public final class Cores implements Processor {
  /** Some days, which keeps the clock from overflowing. */
  private static final double LONGEST_NANOS = 1e15;

  private record Task(WorkDone work, long deadlineNanos, Runnable done, Runnable late) {}

  private final EventLoop loop;
  private final CostModel costs;
  private final int cores;
  private final Deque<Task> waiting = new ArrayDeque<>();
  private final Map<WorkDone.Activity, Long> busyNanos = new EnumMap<>(WorkDone.Activity.class);
  private final Effort total = new Effort();
  private double slowdown = 1;
  private int busyCores;
  private int resets;

  public Cores(EventLoop loop, CostModel costs, int cores) {
    this.loop = loop;
    this.costs = costs;
    this.cores = cores;
  }

  @Override
  public void spend(Supplier<WorkDone> work, long deadlineMillis, Runnable done, Runnable late) {
    waiting.add(new Task(work.get(), loop.endOf(deadlineMillis), done, late));
    startNext();
  }

  /** Work that starts from now on takes this many times as long. */
  public void slow(double factor) {
    slowdown = factor;
  }

  /** The node has stopped: its running work never finishes. */
  public void reset() {
    resets++;
    waiting.clear();
    busyCores = 0;
  }

  public Duration busyTime(WorkDone.Activity activity) {
    return Duration.ofNanos(busyNanos.getOrDefault(activity, 0L));
  }

  public long count(Effort.Unit unit) {
    return total.of(unit);
  }

  private void startNext() {
    if (busyCores == cores || waiting.isEmpty()) {
      return;
    }
    busyCores++;
    Task task = waiting.remove();
    Map<Effort.Unit, Long> counts = task.work().effort().counts();
    long needed = (long) Math.min(costs.nanosOf(counts) * slowdown, LONGEST_NANOS);
    long spent = Math.max(0, Math.min(needed, task.deadlineNanos() - loop.nowNanos()));
    busyNanos.merge(task.work().activity(), spent, Long::sum);
    counts.forEach(total::add);
    int resetsBefore = resets;
    loop.at(
        loop.nowNanos() + spent,
        () -> {
          if (resets == resetsBefore) {
            busyCores--;
            startNext();
            (spent < needed ? task.late() : task.done()).run();
          }
        });
  }
}
