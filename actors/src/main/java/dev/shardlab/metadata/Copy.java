package dev.shardlab.metadata;

/**
 * One copy of a shard, as the master knows it.
 *
 * @param id tells it from an earlier copy of the shard on the same node
 */
public record Copy(Roster.Member member, long id, Status status) {
  public enum Status {
    /** Has every acknowledged write, and serves searches. */
    ACTIVE,
    /** Is being filled from the primary. */
    REBUILDING,
    /** Has every acknowledged write, on a node that is out of the cluster and may come back. */
    AWAY
  }

  public int node() {
    return member.node();
  }

  Copy with(Status other) {
    return new Copy(member, id, other);
  }
}
