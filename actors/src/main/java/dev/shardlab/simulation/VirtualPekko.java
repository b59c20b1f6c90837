package dev.shardlab.simulation;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.shardlab.network.ActorSystems;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.actor.AbstractScheduler;
import org.apache.pekko.actor.Cancellable;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.dispatch.DispatcherPrerequisites;
import org.apache.pekko.dispatch.ExecutorServiceConfigurator;
import org.apache.pekko.dispatch.ExecutorServiceFactory;
import org.apache.pekko.event.LoggingAdapter;
import scala.concurrent.ExecutionContext;
import scala.concurrent.duration.FiniteDuration;

/** Puts an actor system on an {@link EventLoop}. It has no thread, so it needs no shutting down. */
public final class VirtualPekko {
  private static final String CONFIG =
      """
      pekko {
        scheduler.implementation = "%s"
        actor.default-dispatcher { executor = "%s", throughput = 1 }
        actor.internal-dispatcher = pekko.actor.default-dispatcher
      }
      """;

  /** Pekko builds its scheduler by reflection, and has no way to pass it an object. */
  private static final ThreadLocal<EventLoop> STARTING = new ThreadLocal<>();

  private VirtualPekko() {}

  public static <M> ActorSystem<M> start(EventLoop loop, Behavior<M> root, Config base) {
    Config config =
        ConfigFactory.parseString(
            CONFIG.formatted(Timers.class.getName(), Dispatch.class.getName()));
    STARTING.set(loop);
    try {
      return ActorSystems.create(root, config.withFallback(base));
    } finally {
      STARTING.remove();
    }
  }

  /** Pekko's scheduler. */
  public static final class Timers extends AbstractScheduler {
    private static final double NANOS_A_SECOND = 1e9;

    private final EventLoop loop = STARTING.get();

    public Timers(Config config, LoggingAdapter log, ThreadFactory threads) {}

    @Override
    public Cancellable scheduleOnce(FiniteDuration delay, Runnable task, ExecutionContext context) {
      return loop.at(loop.nowNanos() + delay.toNanos(), task);
    }

    @Override
    public Cancellable schedule(
        FiniteDuration first, FiniteDuration interval, Runnable task, ExecutionContext context) {
      // Tasks take no virtual time, so a fixed delay is a fixed rate.
      return scheduleWithFixedDelay(first, interval, task, context);
    }

    @Override
    public double maxFrequency() {
      return NANOS_A_SECOND;
    }
  }

  /** The executor behind Pekko's dispatchers. */
  public static final class Dispatch extends ExecutorServiceConfigurator {
    private final EventLoop loop;

    public Dispatch(Config config, DispatcherPrerequisites prerequisites) {
      super(config, prerequisites);
      this.loop = ((Timers) prerequisites.scheduler()).loop;
    }

    @Override
    public ExecutorServiceFactory createExecutorServiceFactory(String id, ThreadFactory threads) {
      return () -> new LoopExecutor(loop);
    }
  }

  private static final class LoopExecutor extends AbstractExecutorService {
    private final EventLoop loop;

    LoopExecutor(EventLoop loop) {
      this.loop = loop;
    }

    @Override
    public void execute(Runnable task) {
      loop.execute(task);
    }

    @Override
    public void shutdown() {}

    @Override
    public List<Runnable> shutdownNow() {
      return List.of();
    }

    @Override
    public boolean isShutdown() {
      return false;
    }

    @Override
    public boolean isTerminated() {
      return false;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
      return false;
    }
  }
}
