package dev.shardlab.metadata;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The nodes that form the cluster. The first is the master; none means that there is no cluster.
 *
 * @param epoch grows with each change, and so tells a new master from an old one
 * @param guests nodes that take requests and hold no shards
 */
public record Roster(long epoch, List<Member> members, List<Member> guests) {
  public Roster(long epoch, List<Member> members) {
    this(epoch, members, List.of());
  }

  /** A node between two restarts. Nothing is kept on disk, so each incarnation starts empty. */
  public record Member(int node, int incarnation) {}

  public static Roster initial(int nodes) {
    return new Roster(0, IntStream.range(0, nodes).mapToObj(node -> new Member(node, 0)).toList());
  }

  /** Those that hold shards, in order of number. */
  public List<Integer> nodes() {
    return members.stream().map(Member::node).sorted().toList();
  }

  public boolean has(int node) {
    return Stream.concat(members.stream(), guests.stream())
        .anyMatch(member -> member.node() == node);
  }

  public boolean isMaster(int node) {
    return !members.isEmpty() && members.get(0).node() == node;
  }
}
