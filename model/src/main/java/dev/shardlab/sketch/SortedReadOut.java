package dev.shardlab.sketch;

/** Reads a digest that still holds every value. Elasticsearch 8 smooths its ranks all the same. */
record SortedReadOut(Digest digest, boolean exactRanks) implements Quantiles.ReadOut {
  @Override
  public double percentile(double percent) {
    double[] values = digest.means();
    double position = percent / 100 * (values.length - 1);
    int below = (int) position;
    return position == below || values[below] == values[below + 1]
        ? values[below]
        : values[below] + (position - below) * (values[below + 1] - values[below]);
  }

  @Override
  public double rank(double value) {
    if (!exactRanks) {
      return new MidpointReadOut(digest, MidpointReadOut.Ends.CLOSED).rank(value);
    }
    double[] values = digest.means();
    int atMost = 0;
    for (int step = Integer.highestOneBit(values.length); step > 0; step /= 2) {
      if (atMost + step <= values.length && values[atMost + step - 1] <= value) {
        atMost += step;
      }
    }
    return 100.0 * atMost / values.length;
  }
}
