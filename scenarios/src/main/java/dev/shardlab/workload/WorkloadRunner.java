package dev.shardlab.workload;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.Simulation;
import dev.shardlab.cluster.TimedOutcome;
import dev.shardlab.input.Progress;
import dev.shardlab.network.Failure;
import dev.shardlab.operation.Operation;
import dev.shardlab.rest.PreparedRequest;
import dev.shardlab.rest.RestApi;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.shard.ShardId;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Runs a workload: moves the clock from one request to the next, and records what comes back. */
public final class WorkloadRunner {
  /** A client, and the time at which it sends next. */
  private final class Sender {
    final Client client;
    final SplittableRandom random;
    final Iterator<Duration> times;
    final ClientReport.Recorder recorder;
    Duration next = Duration.ZERO;
    int arrivals;

    Sender(Client client, SplittableRandom random) {
      this.client = client;
      this.random = random;
      this.times = client.schedule().times(random.split()).iterator();
      this.recorder = new ClientReport.Recorder(client.name(), workload);
      advance();
    }

    void advance() {
      next = times.hasNext() ? times.next() : workload.length();
    }
  }

  private final Cluster cluster;
  private final Simulation simulation;
  private final Workload workload;
  private final RestApi api;
  private final StoredScripts scripts;
  private final PartialAnswerChecker checker;

  /** Filled by the simulation's callbacks, which must not throw, and emptied by this class. */
  private final Deque<Runnable> completed = new ArrayDeque<>();

  private WorkloadRunner(Cluster cluster, Workload workload) {
    this.cluster = cluster;
    this.simulation = cluster.simulation();
    this.workload = workload;
    this.api = new RestApi(cluster);
    this.scripts = cluster.state().scripts();
    this.checker = new PartialAnswerChecker(cluster.options().engine());
  }

  /** Returns once every request has its outcome, which may be after the workload's length. */
  public static WorkloadReport run(
      Cluster cluster, Workload workload, ObjectNode variables, Progress progress) {
    return new WorkloadRunner(cluster, workload).run(variables, progress);
  }

  private WorkloadReport run(ObjectNode variables, Progress progress) {
    CacheUse cachesBefore = CacheUse.read(simulation);
    ClusterCounters before = ClusterCounters.read(simulation);
    Duration start = simulation.elapsed();
    workload
        .faults()
        .forEach(
            due ->
                simulation.at(start.plus(due.at()), () -> due.fault().action().accept(simulation)));
    SplittableRandom random = new SplittableRandom(cluster.options().seed());
    List<Sender> senders =
        workload.clients().stream().map(client -> new Sender(client, random.split())).toList();
    Comparator<Sender> soonestFirst = Comparator.comparing(sender -> sender.next);
    while (true) {
      Sender sender = Collections.min(senders, soonestFirst);
      boolean over = sender.next.compareTo(workload.length()) >= 0;
      Duration time = over ? workload.length() : sender.next;
      simulation.advance(start.plus(time).minus(simulation.elapsed()));
      progress.update("Simulating", time.toMillis(), workload.length().toMillis());
      if (over) {
        break;
      }
      send(sender);
      recordCompleted();
    }
    simulation.drain();
    recordCompleted();
    ClusterCounters counters = ClusterCounters.read(simulation).since(before);
    return new WorkloadReport(
        variables,
        cluster.options(),
        workload,
        senders.stream().map(sender -> sender.recorder.report()).toList(),
        CacheUse.read(simulation).since(cachesBefore),
        counters);
  }

  private void send(Sender sender) {
    Duration sent = sender.next;
    Map<ShardId, Snapshot> shown = simulation.snapshots();
    Client.Arrival arrival =
        new Client.Arrival(
            sender.arrivals++, simulation.clock().instant(), sender.random, api, scripts);
    Instant date = sender.client.content().date(arrival.number());
    for (PreparedRequest request : sender.client.content().requests(arrival)) {
      Operation<RequestOutcome> operation = RequestOutcome.to(request);
      var unused =
          simulation
              .submitAt(
                  simulation.elapsed(),
                  date == null ? operation : operation.at(date.toEpochMilli()))
              .thenAccept(timed -> completed.add(() -> record(sender, sent, timed, shown)));
    }
    sender.advance();
  }

  private void recordCompleted() {
    while (!completed.isEmpty()) {
      completed.remove().run();
    }
  }

  private void record(
      Sender sender,
      Duration sent,
      TimedOutcome<RequestOutcome> timed,
      Map<ShardId, Snapshot> shown) {
    Failure failure = timed.outcome().failure();
    RequestOutcome response =
        failure == null ? timed.outcome().orThrow() : RequestOutcome.refused(failure);
    sender.recorder.add(
        sent,
        timed.latency(),
        response,
        response.partials().stream().map(partial -> checker.check(partial, shown)).toList());
  }
}
