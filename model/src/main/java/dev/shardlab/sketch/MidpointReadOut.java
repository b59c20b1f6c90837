package dev.shardlab.sketch;

/** Reads a digest as t-digest 3.2 does: half of each centroid lies on either side of its mean. */
final class MidpointReadOut implements Quantiles.ReadOut {
  /** How ranks behave at the least and the greatest value. */
  enum Ends {
    /** Version 3.2: they start below the least value, and jump to 100 before the last centroid. */
    OPEN,
    /** Elasticsearch 8's tree digest: right at both ends, but with the jump still there. */
    HALF_CLOSED,
    /** Elasticsearch 8's other digests. */
    CLOSED
  }

  private final Digest digest;
  private final Ends ends;
  private final double[] means;
  private final long[] weights;
  private final double count;

  MidpointReadOut(Digest digest, Ends ends) {
    this.digest = digest;
    this.ends = ends;
    means = digest.means();
    weights = digest.weights();
    count = (double) digest.count();
  }

  @Override
  public double percentile(double percent) {
    int last = means.length - 1;
    if (last == 0) {
      return means[0];
    }
    double position = percent / 100 * count;
    double middle = weights[0] / 2.0;
    if (position < middle) {
      // Version 3.2 has the two weights the wrong way round.
      return ends == Ends.OPEN
          ? (digest.min() * position + means[0] * (middle - position)) / middle
          : Digest.blend(digest.min(), middle - position, means[0], position);
    }
    for (int i = 0; i < last; i++) {
      double nextMiddle = middle + (weights[i] + weights[i + 1]) / 2.0;
      if (position < nextMiddle) {
        return Digest.blend(means[i], nextMiddle - position, means[i + 1], position - middle);
      }
      middle = nextMiddle;
    }
    return Digest.blend(means[last], count - position, digest.max(), position - middle);
  }

  @Override
  public double rank(double value) {
    double below = ends == Ends.OPEN ? weightBelowOpen(value) : weightBelowClosed(value);
    return Math.max(0, Math.min(below / count, 1)) * 100;
  }

  private double weightBelowOpen(double value) {
    if (means.length == 1) {
      return value < means[0] ? 0 : count;
    }
    return weightBelow(value);
  }

  private double weightBelowClosed(double value) {
    if (value < digest.min() || value > digest.max()) {
      return value < digest.min() ? 0 : count;
    }
    if (value > digest.min() && value < digest.max() && means.length > 1) {
      return weightBelow(value);
    }
    double equal = 0;
    for (int i = 0; i < means.length; i++) {
      equal += means[i] == value ? (double) weights[i] : 0;
    }
    return value == digest.min() ? equal / 2 : count - equal / 2;
  }

  /** Spreads each centroid evenly, halfway to its neighbours. */
  private double weightBelow(double value) {
    int centroids = ends == Ends.CLOSED ? means.length : means.length - 1;
    double before = 0;
    double left = (means[1] - means[0]) / 2;
    for (int i = 0; i < centroids; i++) {
      double right = i + 1 < means.length ? (means[i + 1] - means[i]) / 2 : left;
      double from = means[i] - (ends == Ends.HALF_CLOSED && i == centroids - 1 ? right : left);
      double to = means[i] + right;
      if (value < to) {
        return before + weights[i] * ((value - from) / (to - from));
      }
      before += (double) weights[i];
      left = right;
    }
    return count;
  }
}
