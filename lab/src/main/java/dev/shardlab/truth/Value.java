package dev.shardlab.truth;

/**
 * A number as the engine reports it and as it truly is. NaN stands for "there is none".
 *
 * @param trueRank for a percentile, the percentage of all values that are at most the reported one
 * @param byDefinition for a percentile or its rank, what the engine's way of reading gives for
 *     exact values; for the spread of equal values, what its formula gives
 */
public record Value(
    String name, double reported, double truth, double trueRank, double byDefinition) {
  /** Sums differ in their last digits with the order of adding, which is no error of the engine. */
  private static final double ROUNDING = 1e-9;

  public Value(String name, double reported, double truth) {
    this(name, reported, truth, Double.NaN, Double.NaN);
  }

  public double error() {
    return isRight() ? 0 : reported - truth;
  }

  /** The error as a share of the truth. It is infinite if only one of the two is zero or absent. */
  public double relativeError() {
    if (isRight()) {
      return 0;
    }
    return Double.isNaN(error()) ? Double.POSITIVE_INFINITY : error() / Math.abs(truth);
  }

  /** The relative error without its sign, and without what the engine's definition accounts for. */
  public double approximationError() {
    double error = Math.abs(relativeError());
    return Double.isNaN(byDefinition)
        ? error
        : Math.min(error, Math.abs(new Value(name, reported, byDefinition).relativeError()));
  }

  /** Whether it is off because the engine defines it otherwise, and by that alone or mostly. */
  public boolean differsByDefinition() {
    return !isRight() && approximationError() < Math.abs(relativeError()) / 2;
  }

  public boolean isAbsent() {
    return Double.isNaN(reported) && Double.isNaN(truth);
  }

  public boolean isRight() {
    boolean whole =
        reported == Math.rint(reported) && truth == Math.rint(truth) && Math.abs(truth) < 0x1p53;
    return Double.compare(reported, truth) == 0
        || Math.abs(reported - truth) <= (whole ? 0 : ROUNDING * Math.abs(truth));
  }
}
