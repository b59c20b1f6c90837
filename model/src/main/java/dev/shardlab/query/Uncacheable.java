package dev.shardlab.query;

/** Why a shard's result must stay out of the request cache. */
public enum Uncacheable {
  NOW,

  TIMED_OUT
}
