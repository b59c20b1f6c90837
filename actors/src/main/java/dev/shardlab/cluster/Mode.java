package dev.shardlab.cluster;

import com.typesafe.config.ConfigFactory;
import dev.shardlab.coordinator.Coordinator;
import dev.shardlab.network.ActorExecutor;
import dev.shardlab.network.ActorSystems;
import dev.shardlab.operation.Operation;
import dev.shardlab.simulation.SimulationOptions;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorSystem;

/** How the actors are run: on real threads, in a simulation, or over several JVMs. */
sealed interface Mode permits Mode.Live, Mode.Simulated, DistributedMode {
  /** Shard searches that may wait on a node: ten requests over the most shards that it can hold. */
  int LIVE_SEARCH_QUEUE = 10_000;

  static Mode start(ClusterOptions options) {
    int searchers = Runtime.getRuntime().availableProcessors();
    SimulationOptions hardware = options.simulation();
    if (hardware != null) {
      return new Simulated(new Simulation(options, hardware));
    }
    Guardian.Resources resources = new Guardian.Resources(searchers, LIVE_SEARCH_QUEUE, () -> {});
    PendingRequests pending = new PendingRequests();
    // One thread more, so that writes and cancellations move while all searchers scan.
    ActorExecutor executor = new ActorExecutor(searchers * options.nodes() + 1, pending::isAlone);
    Supplier<ActorSystem<Guardian.Command>> start =
        () -> {
          var system =
              ActorSystems.create(
                  Guardian.create(options, resources), ConfigFactory.empty(), executor);
          var unused = system.getWhenTerminated().thenRun(pending::close);
          return system;
        };
    return new Live(
        options,
        CompletableFuture.supplyAsync(start, task -> new Thread(task, "shardlab-start").start()),
        pending,
        executor);
  }

  ClusterOptions options();

  <R> CompletableFuture<R> submit(Operation<R> operation);

  /** Starts something, and waits for its result. */
  <R> R await(Supplier<CompletableFuture<R>> start);

  void close();

  /** Pekko starts on a thread of its own, while the caller prepares its first request. */
  record Live(
      ClusterOptions options,
      CompletableFuture<ActorSystem<Guardian.Command>> starting,
      PendingRequests pending,
      ActorExecutor executor)
      implements Mode {
    @Override
    public <R> CompletableFuture<R> submit(Operation<R> operation) {
      if (!starting.isDone()) {
        ClassPreloader.runOnce(options.engine());
      }
      CompletableFuture<R> result = pending.open(0);
      starting.join().tell(new Guardian.Request(0, new Coordinator.Run<>(operation, result)));
      return result;
    }

    @Override
    public <R> R await(Supplier<CompletableFuture<R>> start) {
      return executor.join(start).join();
    }

    @Override
    public void close() {
      ActorSystem<Guardian.Command> system = starting.join();
      system.terminate();
      system.getWhenTerminated().toCompletableFuture().join();
      pending.close();
      executor.close();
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
    public <R> R await(Supplier<CompletableFuture<R>> start) {
      CompletableFuture<R> result = start.get();
      simulation.runUntil(result::isDone);
      return result.join();
    }

    @Override
    public void close() {
      simulation.close();
    }
  }
}
