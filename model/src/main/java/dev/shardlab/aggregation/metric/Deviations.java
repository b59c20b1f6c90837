package dev.shardlab.aggregation.metric;

/**
 * How far some values lie from their mean, by Welford's method, which keeps the digits that a sum
 * of squares loses.
 *
 * @param origin a number near the values
 * @param offset the mean less the origin. Their sum could round away most of the spread.
 * @param squares the sum of the squared distances from the mean
 */
public record Deviations(long count, double origin, double offset, double squares) {
  public static final Deviations NONE = new Deviations(0, 0, 0, 0);

  public static Deviations of(double value) {
    return new Deviations(1, value, 0, 0);
  }

  public Deviations plus(Deviations other) {
    if (count == 0 || other.count == 0) {
      return count == 0 ? other : this;
    }
    double distance = (other.origin - origin) + (other.offset - offset);
    double shift = distance * other.count / (count + other.count);
    return new Deviations(
        count + other.count,
        origin,
        offset + shift,
        squares + other.squares + distance * shift * count);
  }
}
