package dev.shardlab.segment;

/** What a write requires of the document that it would replace, and so which version it gets. */
public sealed interface Condition {
  Condition NONE = new None();
  Condition ABSENT = new Absent();

  record None() implements Condition {}

  /** {@code op_type: create}. */
  record Absent() implements Condition {}

  /** {@code if_seq_no} and {@code if_primary_term}. */
  record Unchanged(long seqNo, long primaryTerm) implements Condition {}

  /** A {@code version} of type {@code external}, or with {@code orEqual}, {@code external_gte}. */
  record External(long version, boolean orEqual) implements Condition {}

  /** For a replica, which takes the version that the primary gave. */
  record Assigned(long version) implements Condition {}
}
