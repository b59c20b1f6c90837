package dev.shardlab.simulation;

import dev.shardlab.metadata.Roster;
import dev.shardlab.metadata.Roster.Seat;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Stands for failure detection and elections, which are modelled and not run. The roster is the
 * largest group of running nodes that all reach each other, under a master that is sure to have
 * every state that any node has acted on.
 */
public final class Membership {
  /** A stopped node's connections close, so it is missed almost at once. */
  private static final Duration ELECTION = Duration.ofMillis(100);

  /** The engines' {@code discovery.find_peers_interval}. */
  private static final Duration JOINING = Duration.ofSeconds(1);

  private final EventLoop loop;
  private final Links links;
  private final Duration detection;
  private final Consumer<Roster> announce;
  private final Map<Integer, Seat> running = new TreeMap<>();

  /** Those that have been in every roster since the last one that stored a state, oldest first. */
  private final Set<Seat> informed = new LinkedHashSet<>();

  /** All that have been in a roster, and so may hold documents. */
  private final Set<Seat> veterans = new HashSet<>();

  private Roster roster;
  private int restarts;

  public Membership(
      EventLoop loop, Links links, Duration detection, int nodes, Consumer<Roster> announce) {
    this.loop = loop;
    this.links = links;
    this.detection = detection;
    this.announce = announce;
    this.roster = Roster.founding(nodes);
    roster.seats().forEach(seat -> running.put(seat.node(), seat));
    informed.addAll(roster.seats());
    veterans.addAll(roster.seats());
  }

  public boolean isRunning(int node) {
    return running.containsKey(node);
  }

  /** Where a client that knows all the nodes would send a request. */
  public int entry() {
    return Stream.concat(
            roster.seats().stream().filter(running::containsValue), running.values().stream())
        .mapToInt(Seat::node)
        .findFirst()
        .orElse(0);
  }

  public void stopped(int node) {
    running.remove(node);
    reviewAfter(ELECTION);
  }

  public void started(int node) {
    running.put(node, new Seat(node, ++restarts));
    reviewAfter(JOINING);
  }

  public void linksBroke() {
    reviewAfter(detection);
  }

  public void linksHealed() {
    reviewAfter(JOINING);
  }

  /** Every node in the roster of this epoch has stored a state. */
  public void stored(long epoch) {
    if (epoch == roster.epoch()) {
      informed.addAll(roster.seats());
    }
  }

  private void reviewAfter(Duration delay) {
    loop.at(loop.elapsed().plus(delay), this::review);
  }

  private void review() {
    if (running.values().stream().noneMatch(veterans::contains)) {
      informed.addAll(running.values()); // Nothing is left of the old cluster, so a new one forms.
    }
    List<Seat> best = List.of();
    for (Seat master : informed) {
      List<Seat> group = running.containsValue(master) ? groupAround(master) : List.of();
      if (group.size() > best.size()) {
        best = group;
      }
    }
    if (!best.equals(roster.seats())) {
      roster = new Roster(roster.epoch() + 1, best);
      informed.retainAll(best);
      veterans.addAll(best);
      announce.accept(roster);
    }
  }

  private List<Seat> groupAround(Seat master) {
    List<Seat> group = new ArrayList<>(List.of(master));
    for (Seat seat : running.values()) {
      if (!seat.equals(master)
          && group.stream().noneMatch(other -> links.isKnownCut(other.node(), seat.node()))) {
        group.add(seat);
      }
    }
    return List.copyOf(group);
  }
}
