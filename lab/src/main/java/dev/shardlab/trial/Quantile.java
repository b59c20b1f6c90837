package dev.shardlab.trial;

import org.apache.commons.math3.distribution.BinomialDistribution;

/**
 * A quantile of a sample, with a 95% interval that assumes nothing about the distribution.
 *
 * @param high infinite where the sample is too small to give an upper end
 */
public record Quantile(double value, double low, double high) {
  /** The sample is in ascending order, and has no negative value. */
  static Quantile of(double[] sorted, double share) {
    if (sorted.length == 0) {
      return new Quantile(Double.NaN, Double.NaN, Double.NaN);
    }

    // How many of the sample lie below the true quantile is binomial, whatever their distribution.
    BinomialDistribution below = new BinomialDistribution(null, sorted.length, share);
    int lowRank = below.inverseCumulativeProbability(Rate.TAIL);
    int highRank = below.inverseCumulativeProbability(1 - Rate.TAIL) + 1;
    return new Quantile(
        sorted[(int) Math.ceil(share * sorted.length) - 1],
        lowRank < 1 ? 0 : sorted[lowRank - 1],
        highRank > sorted.length ? Double.POSITIVE_INFINITY : sorted[highRank - 1]);
  }
}
