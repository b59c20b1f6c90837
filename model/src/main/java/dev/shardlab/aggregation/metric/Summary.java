package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Sampling;
import dev.shardlab.format.ValueFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The partial of every plain statistic. What an aggregation does not need stays as if empty.
 *
 * @param deviations only the truth has them, and only of at least one value
 */
public record Summary(
    long count,
    double sum,
    double min,
    double max,
    double sumOfSquares,
    @Nullable Deviations deviations,
    ValueFormat format) {
  static Summary merge(List<Summary> parts, ValueFormat format) {
    long count = 0;
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    Deviations deviations = null;
    for (Summary part : parts) {
      deviations = Deviations.merge(deviations, part.deviations);
      count += part.count;
      min = Math.min(min, part.min);
      max = Math.max(max, part.max);
    }
    return new Summary(
        count,
        Sums.of(parts, Summary::sum),
        min,
        max,
        Sums.of(parts, Summary::sumOfSquares),
        deviations,
        format);
  }

  Summary scaledUp(Sampling sampling) {
    return new Summary(
        sampling.scaleUp(count),
        sampling.scaleUp(sum),
        min,
        max,
        sampling.scaleUp(sumOfSquares),
        deviations,
        format);
  }

  public double avg() {
    return sum / count;
  }

  public double populationVariance() {
    return variance(count);
  }

  public double sampleVariance() {
    return variance(count - 1);
  }

  private double variance(long degreesOfFreedom) {
    if (deviations != null) {
      return deviations.squares() / degreesOfFreedom;
    }
    // The engines' formula loses its digits where values are large and close together.
    double variance = (sumOfSquares - sum * sum / count) / degreesOfFreedom;
    return variance < 0 ? 0 : variance;
  }
}
