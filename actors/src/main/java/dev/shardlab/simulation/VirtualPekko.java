package dev.shardlab.simulation;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.shardlab.network.ActorSystems;
import java.util.concurrent.ThreadFactory;
import org.apache.pekko.actor.AbstractScheduler;
import org.apache.pekko.actor.Cancellable;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.event.LoggingAdapter;
import scala.concurrent.ExecutionContext;
import scala.concurrent.duration.FiniteDuration;

/** Puts an actor system on an {@link EventLoop}. It has no thread, so it needs no shutting down. */
public final class VirtualPekko {
  private static final String CONFIG =
      """
      pekko {
        scheduler.implementation = "%s"
        actor.internal-dispatcher = pekko.actor.default-dispatcher
      }
      """;

  /** Pekko builds its scheduler by reflection, and has no way to pass it an object. */
  private static final ThreadLocal<EventLoop> STARTING = new ThreadLocal<>();

  private VirtualPekko() {}

  public static <M> ActorSystem<M> start(EventLoop loop, Behavior<M> root) {
    Config config = ConfigFactory.parseString(CONFIG.formatted(Timers.class.getName()));
    STARTING.set(loop);
    try {
      return ActorSystems.create(root, config, loop::execute);
    } finally {
      STARTING.remove();
    }
  }

  /** Pekko's scheduler. */
  public static final class Timers extends AbstractScheduler {
    private static final double NANOS_PER_SECOND = 1e9;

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
      return NANOS_PER_SECOND;
    }
  }
}
