package dev.shardlab.advice;

import dev.shardlab.engine.EngineException;
import dev.shardlab.truth.Verdict;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.commons.math3.distribution.BinomialDistribution;

/**
 * What an answer must achieve.
 *
 * @param confidence the share of layouts in which it must be good
 * @param tolerance the relative error that a sketch may have; a list must be exact
 */
public record AccuracyTarget(double confidence, double tolerance) {
  public static final AccuracyTarget DEFAULT = new AccuracyTarget(0.99, Verdict.DEFAULT_TOLERANCE);

  /** The chance that luck in the trials passes a setting that misses the target. */
  private static final double RISK = 0.05;

  private static final int LOOKS = 4;

  private static final double HIGHEST_CONFIDENCE = 0.9999;

  public AccuracyTarget {
    if (!(confidence > 0 && confidence <= HIGHEST_CONFIDENCE)) {
      throw EngineException.illegalArgument(
          "[confidence] is a share of trials, above 0 and up to 0.9999, not " + confidence);
    }
    Verdict.requireTolerance(tolerance);
  }

  /** With fewer trials than this, not even a clean record shows that the target is met. */
  public int fewestTrials() {
    return (int) Math.ceil(Math.log(RISK) / Math.log(confidence));
  }

  /** The most failures in so many trials that still show it; none if the trials are too few. */
  public int allowedFailures(int trials) {
    return Math.max(0, failuresIn(trials).inverseCumulativeProbability(RISK) - 1);
  }

  /**
   * The most failures that show it already after a quarter, a half or three quarters of so many
   * trials, by the number made. These looks share the risk that the whole number of {@link
   * #allowedFailures} leaves over.
   */
  NavigableMap<Integer, Integer> earlyAllowedFailures(int trials) {
    NavigableMap<Integer, Integer> looks = new TreeMap<>();
    double spareRisk = RISK - failuresIn(trials).cumulativeProbability(allowedFailures(trials));
    for (int look = 1; look < LOOKS && spareRisk > 0; look++) {
      int made = trials / LOOKS * look;
      int allowed = failuresIn(made).inverseCumulativeProbability(spareRisk) - 1;
      if (allowed >= 0) {
        looks.put(made, allowed);
        spareRisk -= failuresIn(made).cumulativeProbability(allowed);
      }
    }
    return looks;
  }

  /** Of a setting that is just short of the target. */
  private BinomialDistribution failuresIn(int trials) {
    return new BinomialDistribution(null, trials, 1 - confidence);
  }
}
