package dev.shardlab.cluster;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.shardlab.network.ActorSystems;
import dev.shardlab.operation.Operation;
import dev.shardlab.shard.Processor;
import dev.shardlab.simulation.SimulationOptions;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorSystem;

/** How the actors are run: on real threads, or in a simulation. */
sealed interface Mode {
  /** Shard searches that may wait on a node: ten requests over the most shards that it can hold. */
  int LIVE_SEARCH_QUEUE = 10_000;

  String CONFIG =
      """
      pekko.actor.default-dispatcher.fork-join-executor { parallelism-min = THREADS, parallelism-max = THREADS }
      """;

  static Mode start(ClusterOptions options) {
    int searchers = Runtime.getRuntime().availableProcessors();
    SimulationOptions hardware = options.simulation();
    if (hardware != null) {
      return new Simulated(new Simulation(options, hardware, config(searchers)));
    }
    Guardian.Machines machines =
        new Guardian.Machines(searchers, LIVE_SEARCH_QUEUE, node -> Processor.REAL);
    Clients clients = new Clients();
    Supplier<ActorSystem<Guardian.Command>> start =
        () -> {
          var system =
              ActorSystems.create(
                  Guardian.create(options, machines), config(searchers * options.nodes()));
          var unused = system.getWhenTerminated().thenRun(clients::close);
          return system;
        };
    return new Live(
        options,
        CompletableFuture.supplyAsync(start, task -> new Thread(task, "shardlab-start").start()),
        clients);
  }

  /**
   * One thread more than there are searchers, so that writes and cancellations move while all of
   * them scan.
   */
  private static Config config(int searchers) {
    return ConfigFactory.parseString(CONFIG.replace("THREADS", Integer.toString(searchers + 1)));
  }

  ClusterOptions options();

  <R> CompletableFuture<R> submit(Operation<R> operation);

  <R> R await(CompletableFuture<R> result);

  void close();

  /** Pekko starts on a thread of its own, while the caller prepares its first request. */
  record Live(
      ClusterOptions options,
      CompletableFuture<ActorSystem<Guardian.Command>> starting,
      Clients clients)
      implements Mode {
    @Override
    public <R> CompletableFuture<R> submit(Operation<R> operation) {
      if (!starting.isDone()) {
        Rehearsal.runOnce(options.engine());
      }
      CompletableFuture<R> result = clients.open(0);
      starting.join().tell(new Guardian.Request(0, new Coordinator.Run<>(operation, result)));
      return result;
    }

    @Override
    public <R> R await(CompletableFuture<R> result) {
      return result.join();
    }

    @Override
    public void close() {
      ActorSystem<Guardian.Command> system = starting.join();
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
