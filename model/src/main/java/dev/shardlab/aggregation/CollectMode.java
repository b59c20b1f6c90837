package dev.shardlab.aggregation;

/** When the sub-aggregations of a list of top buckets are filled. No answer depends on it. */
public enum CollectMode {
  /** At once, for every bucket. */
  DEPTH_FIRST,
  /** Only for the top buckets, once those are known, from a record of the documents. */
  BREADTH_FIRST
}
