package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Reduction;

/** For aggregations that merge their buckets in several rounds. */
final class Regrouping {
  private Regrouping() {}

  /**
   * How the children are reduced in each round but the last. The engines treat every round as the
   * final one, and so cut terms again and again. The truth cuts once.
   */
  static Reduction earlyRounds(Reduction last) {
    return last.exact() ? last.aside(Reduction.Phase.BATCH, last.maxBuckets()) : last;
  }
}
