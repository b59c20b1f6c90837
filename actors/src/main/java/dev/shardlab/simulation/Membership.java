package dev.shardlab.simulation;

import dev.shardlab.metadata.Roster;
import dev.shardlab.metadata.Roster.Member;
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
 * Models failure detection and master elections. The roster is the largest group of running nodes
 * that all reach each other, under a master that is sure to have every state that any node has
 * acted on.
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
  private final Map<Integer, Member> running = new TreeMap<>();

  /** Those that have been in every roster since the last one that stored a state, oldest first. */
  private final Set<Member> upToDate = new LinkedHashSet<>();

  /** All that have been in a roster, and so may hold documents. */
  private final Set<Member> everJoined = new HashSet<>();

  private Roster roster;
  private int restarts;

  public Membership(
      EventLoop loop, Links links, Duration detection, int nodes, Consumer<Roster> announce) {
    this.loop = loop;
    this.links = links;
    this.detection = detection;
    this.announce = announce;
    this.roster = Roster.initial(nodes);
    roster.members().forEach(member -> running.put(member.node(), member));
    upToDate.addAll(roster.members());
    everJoined.addAll(roster.members());
  }

  public boolean isRunning(int node) {
    return running.containsKey(node);
  }

  /** Where a client that knows all the nodes would send a request. */
  public int entry() {
    return Stream.concat(
            roster.members().stream().filter(running::containsValue), running.values().stream())
        .mapToInt(Member::node)
        .findFirst()
        .orElse(0);
  }

  public void stopped(int node) {
    running.remove(node);
    reviewAfter(ELECTION);
  }

  public void started(int node) {
    running.put(node, new Member(node, ++restarts));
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
      upToDate.addAll(roster.members());
    }
  }

  private void reviewAfter(Duration delay) {
    loop.at(loop.elapsed().plus(delay), this::review);
  }

  private void review() {
    if (running.values().stream().noneMatch(everJoined::contains)) {
      upToDate.addAll(running.values()); // Nothing is left of the old cluster, so a new one forms.
    }
    List<Member> best = List.of();
    for (Member master : upToDate) {
      List<Member> group = running.containsValue(master) ? groupAround(master) : List.of();
      if (group.size() > best.size()) {
        best = group;
      }
    }
    if (!best.equals(roster.members())) {
      roster = new Roster(roster.epoch() + 1, best);
      upToDate.retainAll(best);
      everJoined.addAll(best);
      announce.accept(roster);
    }
  }

  private List<Member> groupAround(Member master) {
    List<Member> group = new ArrayList<>(List.of(master));
    for (Member member : running.values()) {
      if (!member.equals(master)
          && group.stream().noneMatch(other -> links.isKnownCut(other.node(), member.node()))) {
        group.add(member);
      }
    }
    return List.copyOf(group);
  }
}
