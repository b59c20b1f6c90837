package dev.shardlab.metadata;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the copies of one shard are. If the first is active, it is the primary.
 *
 * @param term grows whenever a copy becomes the primary
 * @param leaving during a move, the node whose copy is dropped once the last copy has caught up
 */
public record Placement(long term, List<Copy> copies, @Nullable Integer leaving) {
  public Placement(long term, List<Copy> copies) {
    this(term, copies, null);
  }

  public boolean isMoving() {
    return leaving != null;
  }

  public @Nullable Copy primary() {
    return !copies.isEmpty() && copies.get(0).status() == Copy.Status.ACTIVE ? copies.get(0) : null;
  }

  public boolean hasPrimaryOn(int node) {
    Copy primary = primary();
    return primary != null && primary.node() == node;
  }

  /** The nodes of the copies in some status, the primary's first. */
  public List<Integer> nodes(Copy.Status status) {
    List<Integer> nodes = new ArrayList<>(copies.size());
    for (Copy copy : copies) {
      if (copy.status() == status) {
        nodes.add(copy.node());
      }
    }
    return nodes;
  }

  public List<Integer> activeNodes() {
    return nodes(Copy.Status.ACTIVE);
  }

  public @Nullable Copy on(int node) {
    return copies.stream().filter(copy -> copy.node() == node).findFirst().orElse(null);
  }
}
