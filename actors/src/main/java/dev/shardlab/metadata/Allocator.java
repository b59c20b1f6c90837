package dev.shardlab.metadata;

import dev.shardlab.metadata.Copy.Status;
import dev.shardlab.settings.Setting;
import dev.shardlab.settings.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides which node holds which copy. Two copies of a shard never share a node, and only the
 * {@link Balancer} moves one.
 */
public final class Allocator {
  private final Roster roster;
  private final Map<Integer, Integer> copiesByNode = new HashMap<>();
  private long lastId;

  private Allocator(ClusterState state) {
    roster = state.roster();
    // No version adds as many copies as this leaves room for, so no id is used twice.
    lastId = state.version() << Integer.SIZE;
    for (IndexMetadata index : state.indices().values()) {
      index.placements().forEach(shard -> shard.copies().forEach(this::count));
    }
  }

  /** Follows the roster and the settings: promotes replicas, adds those missing, drops the rest. */
  public static ClusterState settle(ClusterState state) {
    Allocator allocator = new Allocator(state);
    List<IndexMetadata> changed = new ArrayList<>();
    for (IndexMetadata index : state.indices().values()) {
      long wanted = allocator.wanted(index.settings());
      List<Placement> placements =
          index.placements().stream().map(shard -> allocator.settle(shard, wanted)).toList();
      if (wanted != index.copyCount() || !placements.equals(index.placements())) {
        changed.add(index.placed(wanted, placements));
      }
    }
    return changed.isEmpty() ? state : state.withIndices(changed);
  }

  /** Places a new index round-robin, so it is spread evenly whatever the others look like. */
  static IndexMetadata allocateNew(IndexMetadata index, int shards, ClusterState state) {
    Allocator allocator = new Allocator(state);
    List<Roster.Member> members = allocator.emptiestFirst();
    long wanted = allocator.wanted(index.settings());
    List<Placement> placements = new ArrayList<>();
    for (int shard = 0; shard < shards; shard++) {
      List<Copy> copies = new ArrayList<>();
      for (int copy = 0; copy < Math.min(wanted, members.size()); copy++) {
        copies.add(new Copy(members.get((shard + copy) % members.size()), copy, Status.ACTIVE));
      }
      placements.add(new Placement(1, List.copyOf(copies)));
    }
    return index.placed(wanted, placements);
  }

  private long wanted(Settings settings) {
    List<String> range = List.of(settings.string(Setting.AUTO_EXPAND_REPLICAS).split("-", 2));
    if (range.size() == 1) {
      return 1L + settings.replicas();
    }
    double most = range.get(1).equals("all") ? Integer.MAX_VALUE : Double.parseDouble(range.get(1));
    int replicas =
        (int)
            Math.max(Double.parseDouble(range.get(0)), Math.min(most, roster.members().size() - 1));
    return 1L + replicas;
  }

  private Placement settle(Placement before, long wanted) {
    long copyCount = before.isMoving() ? wanted + 1 : Math.min(wanted, roster.members().size());
    if (before.copies().size() == copyCount && isSound(before)) {
      return before;
    }
    List<Copy> copies = new ArrayList<>();
    before.copies().forEach(copy -> keep(copy, copies));
    copies.sort(Comparator.comparing(Copy::status));
    if (copies.isEmpty() || copies.get(0).status() != Status.ACTIVE) {
      copies.removeIf(copy -> copy.status() == Status.REBUILDING);
      return new Placement(before.term(), List.copyOf(copies));
    }
    long term = copies.get(0).equals(before.primary()) ? before.term() : before.term() + 1;
    return new Placement(term, resize(copies, wanted));
  }

  private boolean isSound(Placement placement) {
    for (Copy copy : placement.copies()) {
      boolean arriving = placement.isMoving() && copy.status() == Status.REBUILDING;
      if ((copy.status() != Status.ACTIVE && !arriving)
          || !roster.members().contains(copy.member())) {
        return false;
      }
    }
    return true;
  }

  /** A copy is lost once its node has restarted. */
  private void keep(Copy copy, List<Copy> kept) {
    if (roster.members().contains(copy.member())) {
      kept.add(copy.status() == Status.AWAY ? copy.with(Status.ACTIVE) : copy);
    } else if (!roster.has(copy.node()) && copy.status() != Status.REBUILDING) {
      kept.add(copy.with(Status.AWAY));
    }
  }

  /** Takes copies in order of status. Those that are away stay until they have been replaced. */
  private List<Copy> resize(List<Copy> copies, long wanted) {
    List<Copy> present =
        new ArrayList<>(
            copies.stream().filter(copy -> copy.status() != Status.AWAY).limit(wanted).toList());
    for (Roster.Member member : emptiestFirst()) {
      if (present.size() < wanted
          && present.stream().noneMatch(copy -> copy.member().equals(member))) {
        Copy added = new Copy(member, ++lastId, Status.REBUILDING);
        present.add(added);
        count(added);
      }
    }
    if (present.stream().filter(copy -> copy.status() == Status.ACTIVE).count() < wanted) {
      copies.stream().filter(copy -> copy.status() == Status.AWAY).forEach(present::add);
    }
    return List.copyOf(present);
  }

  private List<Roster.Member> emptiestFirst() {
    return roster.members().stream()
        .sorted(
            Comparator.<Roster.Member>comparingInt(
                    member -> copiesByNode.getOrDefault(member.node(), 0))
                .thenComparingInt(Roster.Member::node))
        .toList();
  }

  private void count(Copy copy) {
    copiesByNode.merge(copy.node(), 1, Integer::sum);
  }
}
