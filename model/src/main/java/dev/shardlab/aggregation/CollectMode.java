package dev.shardlab.aggregation;

/** When the sub-aggregations of a list that is cut are filled. No answer depends on it. */
public enum CollectMode {
  /** At once, for every bucket. */
  DEPTH_FIRST,
  /** After the cut, for the survivors alone, from a record of the documents. */
  BREADTH_FIRST
}
