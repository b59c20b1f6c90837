package dev.shardlab.node;

import dev.shardlab.metadata.Roster;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Who is in the cluster, and at which addresses. */
public record Topology(Roster roster, Map<Integer, NodeAddresses> members) {
  /** The nodes that one of them could reach before a change, and cannot reach after it. */
  public Set<Integer> lostIn(Topology next, int observer) {
    Set<Integer> lost = new TreeSet<>(members.keySet());
    if (next.roster().has(observer)) {
      lost.removeIf(node -> Objects.equals(members.get(node), next.members().get(node)));
    }
    return lost;
  }

  /** There is one unless the roster is empty. */
  public int master() {
    return roster.members().get(0).node();
  }
}
