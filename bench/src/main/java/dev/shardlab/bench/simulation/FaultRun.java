package dev.shardlab.bench.simulation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.cluster.Simulation;
import dev.shardlab.engine.EngineException;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two virtual minutes of requests, changes of indices and faults on a seeded random cluster, and
 * then a check of every shard.
 */
final class FaultRun {
  /** By then the indices are filled, however slow the links are. */
  private static final int START_MILLIS = 4_000;

  private static final int LENGTH_MILLIS = 120_000;
  private static final int REQUESTS = 160;
  private static final int INDEX_CHANGES = 10;
  private static final int READS_A_CHANGE = 10;

  /** Under few faults or none, little is explained, and so the checks are at their strictest. */
  private static final List<Integer> FAULT_COUNTS = List.of(0, 3, 10, 10);

  private static final double PAUSED_SHARE = 0.2;
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(2);

  /** What work, queues and pauses may add to a round trip. */
  private static final Duration ROUND_TRIP_WORK = Duration.ofMillis(100);

  private static final Duration RECOVERY = Duration.ofMinutes(3);

  private final Cluster cluster;
  private final Simulation simulation;
  private final SplittableRandom random;
  private final FaultRunResults results;
  private final int nodes;
  private final Duration latency;
  private final FaultHistory faults;
  private final CheckedRequests requests;
  private final LedgerClients clients;
  private final IndexChanges indices;
  private final FixedReads reads;

  /** The node incarnations that were stopped. */
  private final Set<Roster.Member> ended = new HashSet<>();

  /** Shards whose last copy in sync was on a node that was stopped. */
  private final Set<Integer> lostShards = new HashSet<>();

  private FaultRun(
      Cluster cluster,
      SimulationOptions hardware,
      SplittableRandom random,
      FaultRunResults results) {
    this.cluster = cluster;
    this.simulation = cluster.simulation();
    this.random = random;
    this.results = results;
    this.nodes = cluster.options().nodes();
    this.latency = hardware.latency();
    Duration roundTrip = latency.multipliedBy(2).plus(ROUND_TRIP_WORK);
    this.faults =
        new FaultHistory(
            simulation, nodes, hardware, roundTrip.multipliedBy(IndexChanges.ROUND_TRIPS));
    this.requests = new CheckedRequests(cluster, random.split(), results, faults, roundTrip);
    this.clients = new LedgerClients(cluster, random.split(), results, requests);
    this.indices = new IndexChanges(cluster, random.split(), results, requests);
    this.reads = new FixedReads(nodes, random.split(), results, requests, indices);
  }

  /** Gives the hash of the run's trace. */
  static long run(long seed, FaultRunResults results) {
    SplittableRandom random = new SplittableRandom(seed);
    SimulationOptions hardware =
        SimulationOptions.defaults()
            .withDetection(Duration.ofSeconds(random.nextInt(1, 31)))
            .withLatency(Duration.ofNanos(250_000L << random.nextInt(10)))
            .withSearchQueue(random.nextInt(4) > 0 ? 1000 : 1);
    ClusterOptions options =
        ClusterOptions.defaults()
            .withSeed(seed)
            .withNodes(random.nextInt(2, 6))
            .withClock(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC))
            .withPatience(Duration.ofSeconds(random.nextInt(5, 90)))
            .simulated(hardware);
    results.startRun(seed);
    try (Cluster cluster = Cluster.start(options)) {
      try {
        new FaultRun(cluster, hardware, random, results).execute();
      } catch (EngineException | IllegalStateException e) {
        results.require(false, e.toString());
      }
      return cluster.simulation().traceHash();
    }
  }

  private void execute() {
    indices.createBoth();
    simulation.pauseActors(PAUSED_SHARE, LONGEST_PAUSE);
    int faultCount = FAULT_COUNTS.get(random.nextInt(FAULT_COUNTS.size()));
    List<Duration> faultTimes = Stream.generate(this::anyTime).limit(faultCount).sorted().toList();
    for (int request = 0; request < REQUESTS; request++) {
      switch (random.nextInt(5)) {
        case 0, 1 -> clients.write(oftenNear(faultTimes));
        case 2, 3 -> clients.search(oftenNear(faultTimes));
        default -> reads.read(oftenNear(faultTimes), LedgerClients.INDEX);
      }
    }
    for (int change = 0; change < INDEX_CHANGES; change++) {
      changeAnIndex(anyTime());
    }
    for (Duration at : faultTimes) {
      simulation.advance(Collections.max(List.of(at.minus(simulation.elapsed()), Duration.ZERO)));
      injectFault(random.nextInt(nodes));
    }
    // A slow node's backlog can outlast any bound without being a hang. The other faults stay.
    faults.endSlowdowns();
    simulation.advance(Duration.ofMillis(LENGTH_MILLIS).minus(simulation.elapsed()).abs());
    simulation.drain();
    faults.heal();
    faults.restartStopped();
    simulation.advance(RECOVERY);
    requests.verify(indices::mayHaveDeleted);
    clients.verifySearches();
    results.count(FaultRunResults.Event.FAILOVERS, simulation.failovers());
    checkShards();
  }

  private Duration anyTime() {
    return Duration.ofMillis(random.nextInt(START_MILLIS, LENGTH_MILLIS));
  }

  /** Half of the requests are sent near a fault, where the races are. */
  private Duration oftenNear(List<Duration> faultTimes) {
    return faultTimes.isEmpty() || random.nextBoolean()
        ? anyTime()
        : faultTimes.get(random.nextInt(faultTimes.size())).plusMillis(random.nextInt(-200, 1500));
  }

  /** With requests that reach the nodes at about the moment when they close their copies. */
  private void changeAnIndex(Duration at) {
    boolean recreates = random.nextBoolean();
    if (recreates) {
      indices.recreate(at);
    } else {
      indices.changeReplicas(at);
      clients.write(duringPublication(at));
    }
    for (int read = 0; read < READS_A_CHANGE; read++) {
      reads.read(duringPublication(at), recreates ? IndexChanges.RECREATED : LedgerClients.INDEX);
    }
  }

  private Duration duringPublication(Duration start) {
    return start.plusNanos(random.nextLong(latency.plus(LONGEST_PAUSE).multipliedBy(4).toNanos()));
  }

  private void injectFault(int node) {
    switch (random.nextInt(8)) {
      case 0 ->
          faults.slow(node, List.of(1, 30, FaultHistory.GREATEST_SLOWDOWN).get(random.nextInt(3)));
      case 1 -> faults.partition(Set.copyOf(List.of(node, random.nextInt(nodes))));
      case 2 -> faults.cut(node, (node + random.nextInt(1, nodes)) % nodes);
      case 3 -> faults.lose(random.nextDouble(0.3));
      case 4 -> stop(node);
      case 5 -> faults.restartStopped();
      default -> faults.heal();
    }
  }

  /**
   * Notes first what the cluster cannot be expected to survive. One node is always left running.
   */
  private void stop(int node) {
    ClusterState state = state();
    Set<Integer> stopped = faults.stopped();
    if (state == null || stopped.size() == nodes - 1 || stopped.contains(node)) {
      return;
    }
    IndexMetadata index = state.index(LedgerClients.INDEX);
    state.roster().members().stream().filter(member -> member.node() == node).forEach(ended::add);
    index.placements().stream()
        .flatMap(shard -> shard.copies().stream())
        .filter(copy -> copy.node() == node)
        .forEach(copy -> ended.add(copy.member()));
    Duration now = simulation.elapsed();
    if (ended.containsAll(state.roster().members())) {
      faults.lastMemberStops();
    }
    // Until the node is missed, the master may drop the replicas that could have taken over.
    boolean mayBeAlone = indices.mayHaveDroppedReplicas(now, now.plusSeconds(1));
    for (int shard = 0; shard < index.shardCount(); shard++) {
      if ((mayBeAlone && index.placement(shard).on(node) != null)
          || index.placement(shard).copies().stream()
              .allMatch(
                  copy ->
                      copy.status() == Copy.Status.REBUILDING || ended.contains(copy.member()))) {
        lostShards.add(shard);
      }
    }
    faults.stop(node);
    results.count(FaultRunResults.Event.STOPS, 1);
  }

  /** Every shard that can be whole again must be, with every acknowledged write on every copy. */
  private void checkShards() {
    ClusterState state = state();
    if (state == null || !state.hasIndexOrAlias(LedgerClients.INDEX)) {
      results.require(
          faults
              .during(Duration.ZERO, simulation.elapsed())
              .contains(FaultHistory.Effect.CLUSTER_LOST),
          "the cluster did not form again");
      results.count(FaultRunResults.Event.CLUSTERS_LOST_WITH_THEIR_LAST_MEMBER, 1);
      return;
    }
    cluster.execute(Broadcast.of(IndexPattern.of(LedgerClients.INDEX), new StoreTask.Refresh()));
    IndexMetadata index = state.index(LedgerClients.INDEX);
    for (int shard = 0; shard < index.shardCount(); shard++) {
      results.count(FaultRunResults.Event.PROMOTIONS, index.placement(shard).term() - 1);
      if (index.placement(shard).primary() == null) {
        results.require(
            lostShards.contains(shard), "shard " + shard + " is red, though a copy survived");
        results.count(FaultRunResults.Event.SHARDS_LOST_WITH_THEIR_LAST_COPY, 1);
      } else {
        checkShards(index, shard);
      }
    }
  }

  private void checkShards(IndexMetadata index, int shard) {
    List<Set<Long>> copies =
        index.placement(shard).activeNodes().stream()
            .map(node -> clients.valuesOn(shard, node))
            .toList();
    results.require(
        copies.size() == Math.min(nodes, index.copyCount()),
        "shard " + shard + " was not rebuilt: " + index.placement(shard));
    results.require(
        Set.copyOf(copies).size() == 1, "the copies of shard " + shard + " differ: " + copies);
    List<String> lost =
        clients
            .ledger()
            .wrongIds(
                copies.get(0),
                id -> index.shardOf(id, null) == shard,
                entry -> entry.acknowledged() != null);
    results.require(lost.isEmpty(), "acknowledged writes to " + lost + " were lost");
    results.count(FaultRunResults.Event.SHARDS_CHECKED, 1);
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
