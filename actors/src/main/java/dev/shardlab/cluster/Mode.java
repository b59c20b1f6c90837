package dev.shardlab.cluster;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.shardlab.operation.Operation;
import dev.shardlab.shard.Processor;
import dev.shardlab.simulation.SimulationOptions;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.typed.ActorSystem;

/** How the actors are run: on real threads, or in a simulation. */
sealed interface Mode {
  /** Shard searches that may wait on a node: ten requests over the most shards that it can hold. */
  int LIVE_SEARCH_QUEUE = 10_000;

  /** Pekko stays silent, and out of the life cycle of a JVM in which it is a guest. */
  String CONFIG =
      """
      pekko {
        use-slf4j = off
        loggers = ["org.apache.pekko.event.Logging$StandardOutLogger"]
        loglevel = OFF
        stdout-loglevel = OFF
        log-dead-letters = off
        daemonic = on
        jvm-exit-on-fatal-error = off
        jvm-shutdown-hooks = off
        actor.default-dispatcher.fork-join-executor { parallelism-min = %1$d, parallelism-max = %1$d }
      }
      """;

  static Mode start(ClusterOptions options) {
    int searchers = Runtime.getRuntime().availableProcessors();
    // One thread more than a node's searchers, so that writes move while all of them scan.
    Config config =
        ConfigFactory.parseString(CONFIG.formatted(searchers + 1))
            .withFallback(ConfigFactory.defaultReference(Mode.class.getClassLoader()));
    SimulationOptions hardware = options.simulation();
    if (hardware != null) {
      return new Simulated(new Simulation(options, hardware, config));
    }
    Guardian.Machines machines =
        new Guardian.Machines(searchers, LIVE_SEARCH_QUEUE, node -> Processor.REAL);
    Live live =
        new Live(
            options,
            ActorSystem.create(Guardian.create(options, machines), "shardlab", config),
            new Clients());
    var unused = live.system().getWhenTerminated().thenRun(live.clients()::close);
    return live;
  }

  ClusterOptions options();

  <R> CompletableFuture<R> submit(Operation<R> operation);

  <R> R await(CompletableFuture<R> result);

  void close();

  record Live(ClusterOptions options, ActorSystem<Guardian.Command> system, Clients clients)
      implements Mode {
    @Override
    public <R> CompletableFuture<R> submit(Operation<R> operation) {
      CompletableFuture<R> result = clients.open(0);
      system.tell(new Guardian.Request(0, new Coordinator.Run<>(operation, result)));
      return result;
    }

    @Override
    public <R> R await(CompletableFuture<R> result) {
      return result.join();
    }

    @Override
    public void close() {
      system.terminate();
      system.getWhenTerminated().toCompletableFuture().join();
      clients.close();
    }
  }

  record Simulated(Simulation simulation) implements Mode {
    @Override
    public ClusterOptions options() {
      return simulation.options();
    }

    @Override
    public <R> CompletableFuture<R> submit(Operation<R> operation) {
      return simulation
          .submitAt(Duration.ZERO, operation)
          .thenApply(timed -> timed.outcome().orThrow());
    }

    @Override
    public <R> R await(CompletableFuture<R> result) {
      simulation.runUntil(result::isDone);
      return result.join();
    }

    @Override
    public void close() {
      simulation.close();
    }
  }
}
