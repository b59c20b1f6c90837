package dev.shardlab.remote;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.cluster.Member;
import org.apache.pekko.cluster.MemberStatus;

/** Pekko Cluster's membership, as this JVM now sees it. */
record MembershipView(Cluster cluster) {
  /** A member that is down stays until it is removed, which only the surviving side does. */
  private static final Set<MemberStatus> PRESENT =
      Set.of(MemberStatus.up(), MemberStatus.leaving(), MemberStatus.down());

  static long idOf(Member member) {
    return member.uniqueAddress().longUid();
  }

  static boolean holdsData(Member member) {
    return member.hasRole(ClusterConfig.DATA);
  }

  static String compatibilityOf(Member member) {
    return member.getRoles().stream()
        .filter(role -> role.startsWith(ClusterConfig.COMPATIBILITY))
        .map(role -> role.substring(ClusterConfig.COMPATIBILITY.length()))
        .collect(Collectors.joining());
  }

  Member self() {
    return cluster.selfMember();
  }

  List<Member> oldestFirst() {
    return StreamSupport.stream(cluster.state().getMembers().spliterator(), false)
        .filter(member -> PRESENT.contains(member.status()))
        .sorted(Member.ageOrdering())
        .toList();
  }

  void report(MajorityGuard majority) {
    List<Member> holders = oldestFirst().stream().filter(MembershipView::holdsData).toList();
    Set<Member> unreachable = cluster.state().getUnreachable();
    majority.tick(
        holders.stream().filter(member -> !unreachable.contains(member)).count(), holders.size());
  }

  /** Where the singleton belongs. */
  Optional<Member> oldest() {
    return oldestFirst().stream().filter(MembershipView::holdsData).findFirst();
  }
}
