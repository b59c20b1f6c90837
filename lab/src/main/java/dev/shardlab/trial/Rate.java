package dev.shardlab.trial;

import org.apache.commons.math3.distribution.BetaDistribution;

/** How often something happened, with the exact (Clopper-Pearson) 95% interval of its chance. */
public record Rate(int count, int trials) {
  /** The chance that an interval misses on one given side. */
  static final double TAIL = 0.025;

  public double share() {
    return (double) count / trials;
  }

  public double low() {
    return count == 0 ? 0 : beta(count, trials - count + 1, TAIL);
  }

  public double high() {
    return count == trials ? 1 : beta(count + 1, trials - count, 1 - TAIL);
  }

  private static double beta(int alpha, int beta, double probability) {
    return new BetaDistribution(null, alpha, beta).inverseCumulativeProbability(probability);
  }
}
