package dev.shardlab.segment;

/** What a write requires of the document that it would replace, and how its version is chosen. */
public sealed interface WriteCondition {
  WriteCondition NONE = new None();
  WriteCondition ABSENT = new Absent();

  record None() implements WriteCondition {}

  /** {@code op_type: create}. */
  record Absent() implements WriteCondition {}

  /** {@code if_seq_no} and {@code if_primary_term}. */
  record Unchanged(long seqNo, long primaryTerm) implements WriteCondition {}

  /** A {@code version} of type {@code external}, or with {@code orEqual}, {@code external_gte}. */
  record External(long version, boolean orEqual) implements WriteCondition {}

  /** For a replica, which takes the version that the primary gave. */
  record Assigned(long version) implements WriteCondition {}
}
