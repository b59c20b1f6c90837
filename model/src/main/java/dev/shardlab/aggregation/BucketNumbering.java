package dev.shardlab.aggregation;

/**
 * The order in which an engine numbers an aggregation's buckets, and that in which it builds them.
 * Where the two differ, {@code rare_terms} and {@code adjacency_matrix} give buckets the children
 * of others.
 */
public enum BucketNumbering {
  /** Fixed buckets, and those whose children are filled only once the top ones are known. */
  AS_BUILT,
  /** Numbered as they are first filled, and built in the order of the answer. */
  BUILT_BY_RANK,
  /** Numbered as they are first filled, and built owner by owner in that order. */
  BUILT_AS_FILLED
}
