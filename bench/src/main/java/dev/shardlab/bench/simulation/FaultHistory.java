package dev.shardlab.bench.simulation;

import dev.shardlab.cluster.Simulation;
import dev.shardlab.simulation.SimulationOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Injects a run's faults, and remembers from when to when each could affect a request. */
final class FaultHistory {
  /** What a fault does to the cluster for some time. */
  enum Effect {
    /** A node is slow, or still has work that it began while it was. */
    SLOW_NODE,
    /** Messages are lost, at random or on a link whose break has not been noticed yet. */
    LOST_MESSAGES,
    /** A node is about to leave or join the roster, or has just done so. */
    ROSTER_CHANGE,
    /** A node is stopped or cut off. */
    ABSENT_NODE,
    /** The last member has stopped, so there is no master until an empty cluster forms. */
    CLUSTER_LOST,
    /** The search queue is so short that two searches can fill it. */
    SHORT_QUEUE
  }

  static final int GREATEST_SLOWDOWN = 3000;

  /** More than any one piece of a run's work takes on a healthy node. */
  private static final Duration LONGEST_WORK = Duration.ofMillis(5);

  /** After a loss, a primary may let this long pass before it resends a batch. */
  private static final Duration LONGEST_RESEND = Duration.ofSeconds(9);

  /** How long a node takes to rejoin. One that stops is missed sooner. */
  private static final Duration JOINING = Duration.ofSeconds(1);

  private static final Duration NEVER = Duration.ofDays(365);

  private static final class Period {
    final Effect effect;
    final Duration start;
    Duration end;

    Period(Effect effect, Duration start, Duration end) {
      this.effect = effect;
      this.start = start;
      this.end = end;
    }

    boolean overlaps(Duration from, Duration to) {
      return start.compareTo(to) <= 0 && end.compareTo(from) >= 0;
    }
  }

  private final Simulation simulation;
  private final int nodes;
  private final Duration detection;
  private final Duration publication;
  private final List<Period> periods = new ArrayList<>();
  private final Map<Integer, Period> slowNodes = new HashMap<>();
  private final Map<Integer, Period> stoppedNodes = new HashMap<>();
  private final List<Period> endedByHealing = new ArrayList<>();

  /**
   * @param publication how long the master may take to publish a state, without faults
   */
  FaultHistory(Simulation simulation, int nodes, SimulationOptions hardware, Duration publication) {
    this.simulation = simulation;
    this.nodes = nodes;
    this.detection = hardware.detection();
    this.publication = publication;
    if (hardware.searchQueue() < SimulationOptions.defaults().searchQueue()) {
      begin(Effect.SHORT_QUEUE, NEVER);
    }
  }

  Set<Effect> during(Duration from, Duration to) {
    Set<Effect> effects = EnumSet.noneOf(Effect.class);
    for (Period period : periods) {
      if (period.overlaps(from, to)) {
        effects.add(period.effect);
      }
    }
    return effects;
  }

  /** The time from {@code from} until the last slowdown between these times was over. */
  Duration slowFor(Duration from, Duration to) {
    return periods.stream()
        .filter(period -> period.effect == Effect.SLOW_NODE && period.overlaps(from, to))
        .map(period -> period.end.minus(from))
        .max(Comparator.naturalOrder())
        .orElse(Duration.ZERO);
  }

  Set<Integer> stopped() {
    return new TreeSet<>(stoppedNodes.keySet());
  }

  /** A factor of 1 ends the fault. */
  void slow(int node, int factor) {
    simulation.slow(node, factor);
    Period earlier =
        factor == 1 ? slowNodes.remove(node) : slowNodes.put(node, begin(Effect.SLOW_NODE, NEVER));
    if (earlier != null) {
      end(earlier, LONGEST_WORK.multipliedBy(GREATEST_SLOWDOWN));
    }
  }

  void endSlowdowns() {
    IntStream.range(0, nodes).forEach(node -> slow(node, 1));
  }

  void partition(Set<Integer> side) {
    simulation.partition(side);
    linksBroke();
  }

  void cut(int first, int second) {
    simulation.cut(first, second);
    linksBroke();
  }

  void lose(double share) {
    simulation.lose(share);
    endedByHealing.add(begin(Effect.LOST_MESSAGES, NEVER));
  }

  /** Mends every link, and ends the loss of messages. */
  void heal() {
    simulation.heal();
    simulation.lose(0);
    for (Period period : endedByHealing) {
      end(
          period,
          (period.effect == Effect.LOST_MESSAGES ? LONGEST_RESEND : JOINING).plus(publication));
    }
    if (!endedByHealing.isEmpty()) {
      rosterChangesWithin(JOINING);
    }
    endedByHealing.clear();
  }

  void stop(int node) {
    simulation.stop(node);
    stoppedNodes.put(node, begin(Effect.ABSENT_NODE, NEVER));
    rosterChangesWithin(JOINING);
  }

  void lastMemberStops() {
    begin(Effect.CLUSTER_LOST, NEVER);
  }

  void restartStopped() {
    for (int node : stopped()) {
      simulation.restart(node);
      rosterChangesWithin(JOINING);
    }
    stoppedNodes.values().forEach(period -> end(period, JOINING.plus(publication)));
    stoppedNodes.clear();
  }

  private void linksBroke() {
    endedByHealing.add(begin(Effect.LOST_MESSAGES, detection.plus(publication)));
    endedByHealing.add(begin(Effect.ABSENT_NODE, NEVER));
    Duration noticed = simulation.elapsed().plus(detection);
    periods.add(new Period(Effect.ROSTER_CHANGE, noticed, noticed.plus(publication)));
  }

  private void rosterChangesWithin(Duration time) {
    begin(Effect.ROSTER_CHANGE, time.plus(publication));
  }

  private Period begin(Effect effect, Duration length) {
    Period period = new Period(effect, simulation.elapsed(), simulation.elapsed().plus(length));
    periods.add(period);
    return period;
  }

  /** Leaves a period that is over as it is. */
  private void end(Period period, Duration aftermath) {
    if (period.end.compareTo(simulation.elapsed()) >= 0) {
      period.end = simulation.elapsed().plus(aftermath);
    }
  }
}
