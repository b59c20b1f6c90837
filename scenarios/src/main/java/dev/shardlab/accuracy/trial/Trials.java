package dev.shardlab.accuracy.trial;

import dev.shardlab.accuracy.Outline;
import java.util.List;

/**
 * What came of repeating one measurement over fresh layouts.
 *
 * @param layoutsDiffer false if ids or routing decide every document's shard, so that only the
 *     chance in sketches differs between the trials
 * @param parts every aggregation at any depth, parents first
 */
public record Trials(Setup setup, int count, boolean layoutsDiffer, Odds whole, List<Part> parts) {
  /**
   * One aggregation's own keys and values, without those of the aggregations inside it.
   *
   * @param path the names that lead to it, its own last
   */
  public record Part(List<String> path, Outline outline, Odds odds) {}
}
