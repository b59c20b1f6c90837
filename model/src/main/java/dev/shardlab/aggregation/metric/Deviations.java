package dev.shardlab.aggregation.metric;

import org.jspecify.annotations.Nullable;

/**
 * How far some values lie from their mean, by Welford's method, which keeps the digits that a sum
 * of squares loses.
 *
 * @param origin a number near the values
 * @param offset the mean less the origin. Their sum could round away most of the spread.
 * @param squares the sum of the squared distances from the mean
 */
public record Deviations(long count, double origin, double offset, double squares) {
  public static Deviations of(double value) {
    return new Deviations(1, value, 0, 0);
  }

  /** Null stands for no values. */
  static @Nullable Deviations merge(@Nullable Deviations left, @Nullable Deviations right) {
    if (left == null) {
      return right;
    }
    return right == null ? left : left.plus(right);
  }

  public Deviations plus(Deviations other) {
    double distance = (other.origin - origin) + (other.offset - offset);
    double shift = distance * other.count / (count + other.count);
    return new Deviations(
        count + other.count,
        origin,
        offset + shift,
        squares + other.squares + distance * shift * count);
  }
}
