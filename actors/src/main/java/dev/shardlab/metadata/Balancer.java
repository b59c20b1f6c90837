package dev.shardlab.metadata;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Moves copies from the fullest nodes to the emptiest, as after a node has joined. A move builds
 * one copy more, and drops the old one only when every node routes by a state that has both.
 */
public final class Balancer {
  /** The engines' {@code cluster.routing.allocation.cluster_concurrent_rebalance}. */
  private static final int MOVES_AT_ONCE = 2;

  private final List<Roster.Member> members;
  private final Map<Integer, Integer> load;
  private long moves;
  private long lastId;

  private Balancer(ClusterState state) {
    List<Placement> all =
        state.indices().values().stream().flatMap(index -> index.placements().stream()).toList();
    members = state.roster().members();
    load = count(all);
    moves = all.stream().filter(shard -> shard.isMoving() && !hasArrived(shard)).count();
    // Down from the top of the next version's ids, which the allocator takes from the bottom.
    lastId = (state.version() + 2) << Integer.SIZE;
  }

  /** Ends the moves whose copy has caught up, and begins others. Takes a state that is routed. */
  public static ClusterState step(ClusterState state) {
    Balancer balancer = new Balancer(state);
    List<IndexMetadata> changed = new ArrayList<>();
    for (IndexMetadata index : state.indices().values()) {
      List<Placement> placements = new ArrayList<>(index.placements());
      placements.replaceAll(shard -> shard.isMoving() && hasArrived(shard) ? end(shard) : shard);
      balancer.spread(placements, index.copyCount());
      if (!placements.equals(index.placements())) {
        changed.add(index.placed(index.copyCount(), placements));
      }
    }
    return changed.isEmpty() ? state : state.withIndices(changed);
  }

  private static boolean hasArrived(Placement shard) {
    return shard.activeNodes().size() == shard.copies().size();
  }

  private static Placement end(Placement shard) {
    List<Copy> kept = staying(shard).toList();
    return new Placement(shard.term() + (kept.get(0).equals(shard.primary()) ? 0 : 1), kept);
  }

  /** Each move evens out the index, or else the totals without harm to the index, so they end. */
  private void spread(List<Placement> shards, long wanted) {
    Map<Integer, Integer> share = count(shards);
    Comparator<Integer> fullness =
        Comparator.<Integer, Integer>comparing(share::get).thenComparing(load::get);
    for (int number = 0; number < shards.size() && moves < MOVES_AT_ONCE; number++) {
      Placement shard = shards.get(number);
      Optional<Roster.Member> emptiest =
          members.stream()
              .filter(member -> shard.on(member.node()) == null)
              .min(Comparator.comparing(Roster.Member::node, fullness));
      if (emptiest.isEmpty()
          || shard.isMoving()
          || !hasArrived(shard)
          || shard.copies().size() != wanted) {
        continue;
      }
      // On a tie a replica moves, since a new primary has to send every other copy an image.
      Copy from =
          shard.copies().stream()
              .reduce(
                  (first, next) -> fullness.compare(first.node(), next.node()) > 0 ? first : next)
              .orElseThrow();
      Roster.Member to = emptiest.get();
      int gap = gap(share, from, to);
      if (gap > 1 || (gap == 1 && gap(load, from, to) > 1)) {
        List<Copy> copies = new ArrayList<>(shard.copies());
        copies.add(new Copy(to, --lastId, Copy.Status.REBUILDING));
        shards.set(number, new Placement(shard.term(), List.copyOf(copies), from.node()));
        moves++;
        for (Map<Integer, Integer> counts : List.of(share, load)) {
          counts.merge(from.node(), -1, Integer::sum);
          counts.merge(to.node(), 1, Integer::sum);
        }
      }
    }
  }

  private static int gap(Map<Integer, Integer> counts, Copy from, Roster.Member to) {
    return counts.getOrDefault(from.node(), 0) - counts.getOrDefault(to.node(), 0);
  }

  /** By node, as it will be when the moves under way have ended. */
  private Map<Integer, Integer> count(List<Placement> shards) {
    Map<Integer, Integer> counts = new HashMap<>();
    members.forEach(member -> counts.put(member.node(), 0));
    shards.stream()
        .flatMap(Balancer::staying)
        .forEach(copy -> counts.merge(copy.node(), 1, Integer::sum));
    return counts;
  }

  private static Stream<Copy> staying(Placement shard) {
    return shard.copies().stream().filter(copy -> !Objects.equals(copy.node(), shard.leaving()));
  }
}
