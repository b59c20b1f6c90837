package dev.shardlab.shard;

import dev.shardlab.segment.Effort;

/** What one step of an actor did, for the cost model to price. */
public record Labour(Activity activity, Effort effort) {
  public enum Activity {
    SEARCH,
    WRITE
  }

  public static Labour request() {
    return searching(Effort.Unit.REQUESTS, 1);
  }

  public static Labour cacheHit() {
    return searching(Effort.Unit.CACHE_HITS, 1);
  }

  public static Labour failover() {
    return searching(Effort.Unit.FAILOVERS, 1);
  }

  static Labour reading(Effort.Unit unit, long count) {
    return reading(searching(unit, count).effort());
  }

  static Labour reading(Effort effort) {
    effort.add(Effort.Unit.SHARD_READS, 1);
    return new Labour(Activity.SEARCH, effort);
  }

  static Labour writing(Effort effort) {
    effort.add(Effort.Unit.BATCHES, Math.min(1, effort.of(Effort.Unit.INDEXED)));
    return new Labour(Activity.WRITE, effort);
  }

  private static Labour searching(Effort.Unit unit, long count) {
    Effort effort = new Effort();
    effort.add(unit, count);
    return new Labour(Activity.SEARCH, effort);
  }
}
