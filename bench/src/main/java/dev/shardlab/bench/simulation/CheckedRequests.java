package dev.shardlab.bench.simulation;

import static dev.shardlab.bench.simulation.FaultHistory.Effect.ABSENT_NODE;
import static dev.shardlab.bench.simulation.FaultHistory.Effect.CLUSTER_LOST;
import static dev.shardlab.bench.simulation.FaultHistory.Effect.LOST_MESSAGES;
import static dev.shardlab.bench.simulation.FaultHistory.Effect.ROSTER_CHANGE;
import static dev.shardlab.bench.simulation.FaultHistory.Effect.SHORT_QUEUE;
import static dev.shardlab.bench.simulation.FaultHistory.Effect.SLOW_NODE;

import dev.shardlab.bench.simulation.FaultHistory.Effect;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.TimedOutcome;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.network.Failure;
import dev.shardlab.operation.BulkResponse;
import dev.shardlab.operation.Operation;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.shard.WriteOutcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sends a run's requests to random nodes. Each must end within its own bound, and each error in its
 * answer must be of a type that a fault in force explains.
 */
final class CheckedRequests {
  /** How long a request waits for a primary, with the last pause. */
  private static final Duration PRIMARY_WAIT = Duration.ofSeconds(61);

  /**
   * A request, and how to judge it.
   *
   * @param roundTrips the most that it makes one after another, with those of the copies and the
   *     master
   * @param needsPrimary whether it waits for a primary that is being replaced
   * @param errors those of single items or shards in an answer
   */
  record Request<R>(
      String name,
      String index,
      int roundTrips,
      boolean needsPrimary,
      Operation<R> operation,
      Function<R, List<Failure>> errors) {}

  /** Says whether an index may have been missing at some point between two times. */
  interface Deletions {
    boolean explain(String index, Duration from, Duration to);
  }

  /** The states are those that the coordinator had at the start and at the end. */
  private record Answered(
      Request<?> request, TimedOutcome<?> timed, List<Failure> errors, List<ClusterState> states) {
    Duration end() {
      return timed.at().plus(timed.latency());
    }
  }

  private final Cluster cluster;
  private final SplittableRandom random;
  private final FaultRunResults results;
  private final FaultHistory faults;
  private final Duration roundTrip;
  private final List<Answered> answered = new ArrayList<>();

  /**
   * @param roundTrip the longest that a call and its answer take, without faults
   */
  CheckedRequests(
      Cluster cluster,
      SplittableRandom random,
      FaultRunResults results,
      FaultHistory faults,
      Duration roundTrip) {
    this.cluster = cluster;
    this.random = random;
    this.results = results;
    this.faults = faults;
    this.roundTrip = roundTrip;
  }

  static List<Failure> errorsOf(SearchResponse response) {
    return errorsOf(response.shards());
  }

  static List<Failure> errorsOf(SearchResponse.Shards shards) {
    return shards.failures().stream().map(shard -> Failure.of(shard.reason())).toList();
  }

  static List<Failure> errorsOf(BulkResponse response) {
    return response.items().stream()
        .flatMap(
            item ->
                item instanceof WriteOutcome.Refused refused
                    ? Stream.of(refused.failure())
                    : Stream.empty())
        .toList();
  }

  <R> void send(Duration at, Request<R> request, Consumer<TimedOutcome<R>> onAnswer) {
    List<ClusterState> states = new ArrayList<>();
    Operation<R> observed =
        session -> {
          states.add(session.state());
          return request
              .operation()
              .run(session)
              .whenComplete((value, error) -> states.add(session.state()));
        };
    var unused =
        cluster
            .simulation()
            .submitAt(at, random.nextInt(cluster.options().nodes()), observed)
            .thenAccept(
                timed -> {
                  Failure failure = timed.outcome().failure();
                  List<Failure> errors =
                      failure == null
                          ? request.errors().apply(timed.outcome().orThrow())
                          : List.of(failure);
                  answered.add(new Answered(request, timed, errors, states));
                  onAnswer.accept(timed);
                })
            .exceptionally(
                error -> {
                  results.require(false, "an answer could not be judged: " + error);
                  return null;
                });
  }

  /** Comes last, when it is known how long each fault has lasted. */
  void verify(Deletions deletions) {
    for (Answered one : answered) {
      Set<Effect> effects = faults.during(one.timed().at(), one.end());
      String what =
          "%s on [%s] at %s under %s"
              .formatted(one.request().name(), one.request().index(), one.timed().at(), effects);
      Duration bound = bound(one, effects);
      results.require(
          one.timed().latency().compareTo(bound) <= 0,
          what + " took " + one.timed().latency() + ", past its bound of " + bound);
      boolean deleted = deletions.explain(one.request().index(), one.timed().at(), one.end());
      for (Failure error : one.errors()) {
        results.require(
            isExplained(error, one, effects, deleted),
            what + " met an error that nothing explains: " + error.toJson());
      }
      results.count(
          effects.isEmpty()
              ? FaultRunResults.Event.REQUESTS_UNDER_NO_FAULT
              : FaultRunResults.Event.REQUESTS_UNDER_FAULTS,
          1);
    }
  }

  /** Whether a fault can have kept a request waiting for an answer. */
  boolean mayHaveWaited(TimedOutcome<?> timed) {
    return delaysCalls(faults.during(timed.at(), timed.at().plus(timed.latency())));
  }

  private static boolean delaysCalls(Set<Effect> effects) {
    return effects.contains(LOST_MESSAGES) || effects.contains(SLOW_NODE);
  }

  private Duration bound(Answered one, Set<Effect> effects) {
    Request<?> request = one.request();

    Duration bound =
        (delaysCalls(effects) ? roundTrip.plus(cluster.options().patience()) : roundTrip)
            .multipliedBy(request.roundTrips());
    if (effects.contains(ROSTER_CHANGE)) {
      bound =
          bound.plusSeconds(2); // A stopped node is missed, and a write pauses before it retries.
    }
    if (request.needsPrimary() && (effects.contains(ROSTER_CHANGE) || wasRed(one, shard -> true))) {
      bound = bound.plus(PRIMARY_WAIT);
    }
    // No time-out covers the coordinator's own work, which queues behind a slow node's backlog.
    return bound.plus(faults.slowFor(one.timed().at(), one.end()));
  }

  private boolean isExplained(Failure error, Answered one, Set<Effect> effects, boolean deleted) {
    if (error.cause() != null) {
      return isExplained(error.cause(), one, effects, deleted);
    }
    // While messages are lost, the state that follows a change of the roster can be held up.
    boolean nodeLeft =
        effects.contains(ROSTER_CHANGE)
            || (effects.contains(ABSENT_NODE) && effects.contains(LOST_MESSAGES));
    return switch (error.type()) {
      case "rejected_execution_exception" -> effects.contains(SHORT_QUEUE);
      case "receive_timeout_transport_exception" -> delaysCalls(effects);
      case "search_timeout_exception" -> effects.contains(SLOW_NODE);
      case "node_closed_exception" -> effects.contains(ABSENT_NODE);
      case "cluster_block_exception" ->
          effects.contains(ABSENT_NODE)
              || effects.contains(LOST_MESSAGES)
              || effects.contains(CLUSTER_LOST);
      case "node_disconnected_exception", "retry_on_primary_exception" -> nodeLeft;
      case "no_shard_available_action_exception", "unavailable_shards_exception" ->
          nodeLeft
              || wasRed(one, shard -> String.valueOf(shard).equals(error.details().get("shard")));
      case "index_not_found_exception" -> deleted || effects.contains(CLUSTER_LOST);
      case "search_context_missing_exception" -> deleted || nodeLeft;
      default -> false;
    };
  }

  /**
   * Only a node's absence can take a shard's last copy, and the final check of the shards says
   * whether it did.
   */
  private boolean wasRed(Answered one, IntPredicate shards) {
    return faults.during(Duration.ZERO, one.end()).contains(ABSENT_NODE)
        && one.states().stream()
            .map(state -> state.indices().get(one.request().index()))
            .anyMatch(
                index ->
                    index != null
                        && IntStream.range(0, index.shardCount())
                            .filter(shards)
                            .anyMatch(shard -> index.placement(shard).primary() == null));
  }
}
