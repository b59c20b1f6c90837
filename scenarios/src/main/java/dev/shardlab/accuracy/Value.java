package dev.shardlab.accuracy;

/** A number as the engine reports it and as it truly is. NaN stands for "there is none". */
public record Value(String name, double reported, double truth) {
  /** Sums differ in their last digits with the order of adding, which is no error of the engine. */
  private static final double ROUNDING = 1e-9;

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

  public boolean isRight() {
    boolean whole =
        reported == Math.rint(reported) && truth == Math.rint(truth) && Math.abs(truth) < 0x1p53;
    return Double.compare(reported, truth) == 0
        || Math.abs(reported - truth) <= (whole ? 0 : ROUNDING * Math.abs(truth));
  }
}
