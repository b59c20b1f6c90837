package dev.shardlab.cluster;

import dev.shardlab.cache.CacheCounters;
import dev.shardlab.cache.Lookups;
import dev.shardlab.coordinator.Coordinator;
import dev.shardlab.engine.EngineException;
import dev.shardlab.metadata.Roster;
import dev.shardlab.network.Failure;
import dev.shardlab.operation.Attempt;
import dev.shardlab.operation.Operation;
import dev.shardlab.segment.Effort;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.serialization.MessageSizer;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.WorkDone;
import dev.shardlab.simulation.Cores;
import dev.shardlab.simulation.EventLoop;
import dev.shardlab.simulation.Links;
import dev.shardlab.simulation.Membership;
import dev.shardlab.simulation.SimulationOptions;
import dev.shardlab.simulation.VirtualPekko;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.ActorSystem;

/**
 * The controls of a simulated cluster. Nothing happens between calls: virtual time passes only in
 * {@link #advance}, in {@link #drain}, and in the cluster's blocking methods. Times count from the
 * start of the simulation.
 */
public final class Simulation {
  /** Every wait inside the cluster is bounded, so a request that outlasts this is a defect. */
  private static final Duration FOR_EVER = Duration.ofDays(365);

  private static final double MAX_SLOWDOWN = 1e6;

  private final EventLoop loop;
  private final Links links;
  private final List<Cores> cores;
  private final Membership membership;
  private final ClusterOptions options;
  private final ActorSystem<Guardian.Command> system;
  private final PendingRequests pending = new PendingRequests();
  private final PrimarySnapshots views = new PrimarySnapshots();
  private final CacheCounters cacheCounters = new CacheCounters();
  private long unanswered;

  Simulation(ClusterOptions given, SimulationOptions hardware) {
    SplittableRandom random = new SplittableRandom(~given.seed());
    loop = new EventLoop(given.clock().instant(), random.split());
    links =
        new Links(loop, hardware, given.nodes(), new MessageSizer()::sizeInBytes, random.split());
    cores =
        Stream.generate(() -> new Cores(loop, hardware.costs(), given.cores()))
            .limit(given.nodes())
            .toList();
    options = given.withClock(loop.clock()).withTransport(links);
    membership = new Membership(loop, links, hardware.detection(), given.nodes(), this::announce);
    Guardian.Resources resources =
        new Guardian.Resources(
            given.cores(),
            hardware.searchQueue(),
            cores::get,
            membership::stored,
            () -> {},
            views::published,
            () -> cacheCounters);
    system = VirtualPekko.start(loop, Guardian.create(options, resources));
    loop.settle();
  }

  public synchronized Duration elapsed() {
    return loop.elapsed();
  }

  /** Starts at the instant that the options' clock showed. */
  public Clock clock() {
    return options.clock();
  }

  public synchronized void advance(Duration time) {
    if (time.isNegative()) {
      throw EngineException.illegalArgument("the clock cannot go back: " + time);
    }
    loop.runTo(elapsed().plus(time));
  }

  /** Runs until every request that was submitted has its outcome. */
  public synchronized void drain() {
    runUntil(() -> unanswered == 0);
  }

  /** Schedules an action, such as a fault. A time that has passed means now. */
  public synchronized void at(Duration time, Runnable action) {
    loop.at(time, action);
  }

  /**
   * Schedules a request to a node that is in the cluster at that time: the master's, if it runs.
   */
  public <R> CompletableFuture<TimedOutcome<R>> submitAt(Duration time, Operation<R> operation) {
    return submitAt(time, membership::entry, operation);
  }

  /** Schedules a request to a given node, whatever its condition. */
  public <R> CompletableFuture<TimedOutcome<R>> submitAt(
      Duration time, int node, Operation<R> operation) {
    check(node);
    return submitAt(time, () -> node, operation);
  }

  /** The node's work takes this many times as long from now on; 1 ends the fault. */
  public synchronized void slow(int node, double factor) {
    if (!(factor >= 1 && factor <= MAX_SLOWDOWN)) {
      throw EngineException.illegalArgument("a slowdown must be from 1 to 1000000, not " + factor);
    }
    cores.get(check(node)).slow(factor);
  }

  /** The node's process ends, and its documents with it. Does nothing if it has stopped already. */
  public synchronized void stop(int node) {
    if (membership.isRunning(check(node))) {
      command(new Guardian.Stop(node));
      membership.stopped(node);
      cores.get(node).reset();
      pending.disconnect(node);
    }
  }

  /** Starts the node afresh and empty, stopping it first if it runs. */
  public synchronized void restart(int node) {
    stop(node);
    command(new Guardian.Start(node));
    membership.started(node);
  }

  /** Breaks the link between two nodes, both ways. */
  public synchronized void cut(int first, int second) {
    if (check(first) == check(second)) {
      throw EngineException.illegalArgument("node [" + first + "] has no link to itself");
    }
    links.cut(first, second);
    membership.linksBroke();
  }

  /** Breaks every link between these nodes and the rest. */
  public synchronized void partition(Set<Integer> side) {
    side.forEach(this::check);
    for (int inside = 0; inside < options.nodes(); inside++) {
      for (int outside = 0; outside < options.nodes(); outside++) {
        if (side.contains(inside) && !side.contains(outside)) {
          links.cut(inside, outside);
        }
      }
    }
    membership.linksBroke();
  }

  /** Mends every link. */
  public synchronized void heal() {
    links.heal();
    membership.linksHealed();
  }

  /** Each message between nodes is lost with this chance from now on; 0 ends the fault. */
  public synchronized void lose(double share) {
    if (!(share >= 0 && share <= 1)) {
      throw EngineException.illegalArgument(
          "the share of lost messages must be from 0 to 1, not " + share);
    }
    links.lose(share);
  }

  /**
   * Delays this share of the actors' turns, each by up to {@code longest}, as a busy machine delays
   * threads. Without it a message passes through a node in no time, so messages never race there.
   */
  public synchronized void pauseActors(double share, Duration longest) {
    loop.pause(share, longest);
  }

  /** Between nodes, as Kryo writes them. */
  public synchronized long bytesSent() {
    return links.bytesSent();
  }

  /** The modelled time of all cores together. */
  public synchronized Duration busyTime(WorkDone.Activity activity) {
    return cores.stream()
        .map(node -> node.busyTime(activity))
        .reduce(Duration.ZERO, Duration::plus);
  }

  /** How many of a unit of work all nodes have done. */
  public synchronized long count(Effort.Unit unit) {
    return cores.stream().mapToLong(node -> node.count(unit)).sum();
  }

  /** Of all copies so far, the lost ones included. */
  public synchronized Lookups requestCacheLookups() {
    return cacheCounters.requests().lookups();
  }

  public synchronized Lookups queryCacheLookups() {
    return cacheCounters.queries().lookups();
  }

  /** How often a shard's search has been sent again, to another copy. */
  public long failovers() {
    return count(Effort.Unit.FAILOVERS);
  }

  /**
   * The latest snapshot of each primary, even of an unreachable one. The same map is returned until
   * one changes.
   */
  public synchronized Map<ShardId, Snapshot> snapshots() {
    return views.snapshots();
  }

  /** A digest of the time, link, kind and size of every message so far. */
  public synchronized long traceHash() {
    return links.traceHash();
  }

  ClusterOptions options() {
    return options;
  }

  synchronized void runUntil(BooleanSupplier condition) {
    if (!loop.runUntil(condition, elapsed().plus(FOR_EVER))) {
      throw new IllegalStateException("a request was never answered");
    }
  }

  synchronized void close() {
    pending.close();
    loop.runTo(elapsed());
  }

  private synchronized <R> CompletableFuture<TimedOutcome<R>> submitAt(
      Duration time, IntSupplier node, Operation<R> operation) {
    CompletableFuture<TimedOutcome<R>> timed = new CompletableFuture<>();
    unanswered++;
    loop.at(time, () -> send(node.getAsInt(), operation, timed));
    return timed;
  }

  private <R> void send(
      int node, Operation<R> operation, CompletableFuture<TimedOutcome<R>> timed) {
    Duration sent = elapsed();
    CompletableFuture<R> result = pending.open(node);
    // Handed over through the loop, so that the caller's callbacks never run inside an actor.
    var unused =
        result.whenComplete(
            (value, error) ->
                loop.at(
                    elapsed(),
                    () -> {
                      unanswered--;
                      timed.complete(
                          new TimedOutcome<>(
                              sent,
                              elapsed().minus(sent),
                              new Attempt<>(value, error == null ? null : Failure.of(error))));
                    }));
    if (!membership.isRunning(node)) {
      pending.disconnect(node);
    }
    if (!result.isDone()) {
      Guardian.Request request =
          new Guardian.Request(node, new Coordinator.Run<>(operation, result));
      cores.get(node).spend(WorkDone::request, () -> system.tell(request));
    }
  }

  private void announce(Roster roster) {
    command(new Guardian.Announce(roster));
  }

  private void command(Guardian.Command command) {
    loop.settle();
    system.tell(command);
    loop.settle();
  }

  private int check(int node) {
    if (node < 0 || node >= options.nodes()) {
      throw EngineException.illegalArgument(
          "there is no node [" + node + "]: the nodes are 0 to " + (options.nodes() - 1));
    }
    return node;
  }
}
