package dev.shardlab.shard;

import dev.shardlab.segment.Effort;

/** What one step of an actor did, for the cost model to price. */
public record WorkDone(Activity activity, Effort effort) {
  public enum Activity {
    SEARCH,
    WRITE
  }

  public static WorkDone request() {
    return searching(Effort.Unit.REQUESTS, 1);
  }

  public static WorkDone cacheHit() {
    return searching(Effort.Unit.CACHE_HITS, 1);
  }

  public static WorkDone failover() {
    return searching(Effort.Unit.FAILOVERS, 1);
  }

  static WorkDone reading(Effort.Unit unit, long count) {
    return reading(searching(unit, count).effort());
  }

  static WorkDone reading(Effort effort) {
    effort.add(Effort.Unit.SHARD_READS, 1);
    return new WorkDone(Activity.SEARCH, effort);
  }

  static WorkDone writing(Effort effort) {
    effort.add(Effort.Unit.BATCHES, Math.min(1, effort.of(Effort.Unit.INDEXED)));
    return new WorkDone(Activity.WRITE, effort);
  }

  private static WorkDone searching(Effort.Unit unit, long count) {
    Effort effort = new Effort();
    effort.add(unit, count);
    return new WorkDone(Activity.SEARCH, effort);
  }
}
