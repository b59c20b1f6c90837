package dev.shardlab.sketch;

import dev.shardlab.sketch.QuantileMethod.TDigest;
import java.util.Arrays;

/**
 * A t-digest: centroids in ascending order, each the mean of {@code weights[i]} values.
 *
 * @param seed seeds the random choices of whatever is built from this
 * @param passes how often a merging digest has merged, which decides its next direction
 */
public record Digest(
    TDigest method, long seed, double[] means, long[] weights, double min, double max, int passes)
    implements Quantiles {
  @Override
  public long count() {
    return Arrays.stream(weights).sum();
  }

  @Override
  public DigestRecorder recorder() {
    return method.recorder(seed + 1);
  }

  @Override
  public ReadOut readOut() {
    return switch (method.variant()) {
      case TREE -> new MidpointReadOut(this, MidpointReadOut.Ends.OPEN);
      case HIGH_ACCURACY -> new MidpointReadOut(this, MidpointReadOut.Ends.HALF_CLOSED);
      case MERGING -> new LibraryReadOut(this);
      case HYBRID ->
          isMerged()
              ? new MidpointReadOut(this, MidpointReadOut.Ends.CLOSED)
              : new SortedReadOut(this, false);
      case EXACT -> new SortedReadOut(this, true);
    };
  }

  /** The median distance of the centroids from the median, or NaN if there are none. */
  public double medianAbsoluteDeviation() {
    if (means.length == 0) {
      return Double.NaN;
    }
    double median = readOut().percentile(50);
    Digest centroids = listed();
    DigestRecorder deviations = recorder();
    for (int i = 0; i < centroids.means.length; i++) {
      // OpenSearch 3 adds a centroid's values one by one, which clusters them differently.
      long step = method.variant() == QuantileMethod.Variant.MERGING ? 1 : centroids.weights[i];
      for (long added = 0; added < centroids.weights[i]; added += step) {
        deviations.add(Math.abs(median - centroids.means[i]), step);
      }
    }
    return deviations.result().readOut().percentile(50);
  }

  /**
   * The centroids as they are added to another digest. Version 3.3 compresses them first. The
   * library multiplies each mean by its weight and divides again, which can reorder equal means.
   */
  Digest listed() {
    Digest source =
        method.variant() == QuantileMethod.Variant.MERGING ? MergingDigest.compress(this) : this;
    double[] rounded = new double[source.means.length];
    Arrays.setAll(rounded, i -> source.weights[i] * source.means[i] / source.weights[i]);
    return new Digest(method, seed, rounded, source.weights, source.min, source.max, source.passes);
  }

  private boolean isMerged() {
    return passes > 0;
  }

  /** The weighted mean of two values, kept between them in spite of rounding. */
  static double blend(double first, double firstWeight, double second, double secondWeight) {
    double mean = (first * firstWeight + second * secondWeight) / (firstWeight + secondWeight);
    return Math.max(Math.min(first, second), Math.min(mean, Math.max(first, second)));
  }
}
