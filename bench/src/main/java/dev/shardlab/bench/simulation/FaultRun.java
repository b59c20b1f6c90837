package dev.shardlab.bench.simulation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.cluster.Simulation;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.Copy;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.Roster;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.shard.StoreTask;
import dev.shardlab.simulation.SimulationOptions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two virtual minutes of requests and faults on a cluster that a seed shapes, and then an audit.
 */
final class FaultRun {
  private static final int LENGTH_MILLIS = 120_000;
  private static final int REQUESTS = 160;
  private static final int FAULTS = 10;
  private static final Duration RECOVERY = Duration.ofMinutes(3);

  private final Cluster cluster;
  private final Simulation simulation;
  private final SplittableRandom random;
  private final Tally tally;
  private final Clients clients;
  private final int nodes;
  private final Set<Integer> stopped = new TreeSet<>();

  /** Lives that have ended. */
  private final Set<Roster.Seat> ended = new HashSet<>();

  /** Shards whose last copy in sync was on a node that was stopped. */
  private final Set<Integer> doomed = new HashSet<>();

  private boolean clusterDoomed;

  private FaultRun(Cluster cluster, SplittableRandom random, Tally tally) {
    this.cluster = cluster;
    this.simulation = cluster.simulation();
    this.random = random;
    this.tally = tally;
    this.clients = new Clients(cluster, random.split(), tally);
    this.nodes = cluster.options().nodes();
  }

  /** Gives the hash of the run's trace. */
  static long run(long seed, Tally tally) {
    SplittableRandom random = new SplittableRandom(seed);
    SimulationOptions hardware =
        SimulationOptions.defaults()
            .withDetection(Duration.ofSeconds(random.nextInt(1, 31)))
            .withLatency(Duration.ofNanos(250_000L << random.nextInt(10)))
            .withSearchQueue(random.nextBoolean() ? 1000 : 1);
    ClusterOptions options =
        ClusterOptions.defaults()
            .withSeed(seed)
            .withNodes(random.nextInt(2, 6))
            .withClock(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC))
            .withPatience(Duration.ofSeconds(random.nextInt(5, 90)))
            .simulated(hardware);
    tally.startRun(seed);
    try (Cluster cluster = Cluster.start(options)) {
      try {
        new FaultRun(cluster, random, tally).play();
      } catch (EngineException | IllegalStateException e) {
        tally.require(false, e.toString());
      }
      return cluster.simulation().traceHash();
    }
  }

  private void play() {
    ObjectNode body = Json.object();
    body.putObject("settings")
        .put("number_of_shards", random.nextInt(1, 6))
        .put("number_of_replicas", List.of(0, 1, 1, 1, 2, 2).get(random.nextInt(6)))
        .put("refresh_interval", random.nextBoolean() ? "1s" : "-1");
    body.putObject("aliases").putObject(Clients.ALIAS);
    cluster.createIndex(Clients.INDEX, body);
    List<Duration> faults = Stream.generate(this::anyTime).limit(FAULTS).sorted().toList();
    for (int request = 0; request < REQUESTS; request++) {
      // Half crowd round the faults, where the races are.
      Duration at =
          random.nextBoolean()
              ? anyTime()
              : faults.get(random.nextInt(FAULTS)).plusMillis(random.nextInt(-200, 1500));
      if (random.nextBoolean()) {
        clients.write(at);
      } else {
        clients.search(at);
      }
    }
    for (Duration at : faults) {
      simulation.advance(Collections.max(List.of(at.minus(simulation.elapsed()), Duration.ZERO)));
      strike(random.nextInt(nodes));
    }
    // A slow node's backlog can outlast any bound without being a hang. The other faults stay.
    IntStream.range(0, nodes).forEach(node -> simulation.slow(node, 1));
    clients.slowdownsEnded();
    simulation.drain();
    mend();
    clients.judgeSearches();
    tally.count(Tally.Event.FAILOVERS, simulation.failovers());
    audit();
  }

  private Duration anyTime() {
    return Duration.ofMillis(random.nextInt(2_000, LENGTH_MILLIS));
  }

  private void strike(int node) {
    switch (random.nextInt(8)) {
      case 0 -> simulation.slow(node, List.of(1, 30, 3000).get(random.nextInt(3)));
      case 1 -> simulation.partition(Set.copyOf(List.of(node, random.nextInt(nodes))));
      case 2 -> simulation.cut(node, (node + random.nextInt(1, nodes)) % nodes);
      case 3 -> simulation.lose(random.nextDouble(0.3));
      case 4 -> stop(node);
      case 5 -> restartStopped();
      default -> {
        simulation.heal();
        simulation.lose(0);
      }
    }
  }

  /**
   * Notes first what the cluster cannot be expected to survive. One node is always left running.
   */
  private void stop(int node) {
    ClusterState state = state();
    if (state == null || stopped.size() == nodes - 1 || !stopped.add(node)) {
      return;
    }
    IndexMetadata index = state.index(Clients.INDEX);
    state.roster().seats().stream().filter(seat -> seat.node() == node).forEach(ended::add);
    index.placements().stream()
        .flatMap(shard -> shard.copies().stream())
        .filter(copy -> copy.node() == node)
        .forEach(copy -> ended.add(copy.seat()));
    clusterDoomed |= ended.containsAll(state.roster().seats());
    for (int shard = 0; shard < index.shardCount(); shard++) {
      if (index.placement(shard).copies().stream()
          .allMatch(
              copy -> copy.status() == Copy.Status.REBUILDING || ended.contains(copy.seat()))) {
        doomed.add(shard);
      }
    }
    simulation.stop(node);
    tally.count(Tally.Event.STOPS, 1);
  }

  private void restartStopped() {
    stopped.forEach(simulation::restart);
    stopped.clear();
  }

  private void mend() {
    simulation.heal();
    simulation.lose(0);

    restartStopped();
    simulation.advance(RECOVERY);
  }

  /** Every shard that can be whole again must be, with every acknowledged write on every copy. */
  private void audit() {
    ClusterState state = state();
    if (state == null || !state.hasIndexOrAlias(Clients.INDEX)) {
      tally.require(clusterDoomed, "the cluster did not form again");
      tally.count(Tally.Event.CLUSTERS_LOST_WITH_THEIR_LAST_MEMBER, 1);
      return;
    }
    cluster.execute(Broadcast.of(IndexPattern.of(Clients.INDEX), new StoreTask.Refresh()));
    IndexMetadata index = state.index(Clients.INDEX);
    for (int shard = 0; shard < index.shardCount(); shard++) {
      tally.count(Tally.Event.PROMOTIONS, index.placement(shard).term() - 1);
      if (index.placement(shard).primary() == null) {
        tally.require(doomed.contains(shard), "shard " + shard + " is red, though a copy survived");
        tally.count(Tally.Event.SHARDS_LOST_WITH_THEIR_LAST_COPY, 1);
      } else {
        audit(index, shard);
      }
    }
  }

  private void audit(IndexMetadata index, int shard) {
    List<Set<Long>> copies =
        index.placement(shard).activeNodes().stream()
            .map(node -> clients.valuesOn(shard, node))
            .toList();
    tally.require(
        copies.size() == Math.min(nodes, index.copyCount()),
        "shard " + shard + " was not rebuilt: " + index.placement(shard));
    tally.require(
        Set.copyOf(copies).size() == 1, "the copies of shard " + shard + " differ: " + copies);
    List<String> lost =
        clients
            .ledger()
            .wrongIds(
                copies.get(0),
                id -> index.shardOf(id, null) == shard,
                entry -> entry.acknowledged() != null);
    tally.require(lost.isEmpty(), "acknowledged writes to " + lost + " were lost");
    tally.count(Tally.Event.SHARDS_CHECKED, 1);
  }

  private @Nullable ClusterState state() {
    return cluster
        .await(
            simulation.<ClusterState>submitAt(
                Duration.ZERO, session -> completedFuture(session.state())))
        .outcome()
        .value();
  }
}
