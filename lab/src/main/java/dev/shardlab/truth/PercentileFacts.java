package dev.shardlab.truth;

import dev.shardlab.question.Outline;
import java.util.Map;

/**
 * What a truth that does not hold every value knows about one answer's percentiles, by their names.
 * See {@link Value}.
 */
public record PercentileFacts(Map<String, Double> trueRanks, Map<String, Double> byDefinition) {
  /** With more values than this, a sketch's error outweighs any choice of definition. */
  public static final int MOST_READ_BY_DEFINITION = 100_000;

  private static final Map<String, Double> QUARTILES = Map.of("q1", 25.0, "q2", 50.0, "q3", 75.0);

  /** Which percentile the value of this name is, or NaN if it is none. */
  public static double percentOf(Outline outline, String name) {
    return outline.kind().equals("percentiles")
        ? Double.parseDouble(name)
        : QUARTILES.getOrDefault(name, Double.NaN);
  }
}
