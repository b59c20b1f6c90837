package dev.shardlab.sketch;

import static dev.shardlab.sketch.CentroidList.END;

/**
 * Finds the centroid nearest to a value with no search: it tries where the last value of the same
 * cell went. Every guess is checked, so a poor one costs only time.
 */
final class NearestCentroids {
  private static final int MAX_STEPS = 8;
  private static final int CELLS_PER_CENTROID = 16;

  /** The outermost centroids may be outliers, which would stretch the cells. */
  private static final int TAIL_ONE_IN = 64;

  private final CentroidList centroids;
  private final Cells cells;
  private final int[] guesses;

  /** Suits the values to come if they are like the {@code count} that are in the centroids. */
  NearestCentroids(CentroidList centroids, long count) {
    this.centroids = centroids;
    int size = centroids.size();

    long wanted = Math.min((long) size * CELLS_PER_CENTROID, count + size);
    double[] means = centroids.means();
    cells = new Cells(means, wanted, size / TAIL_ONE_IN);
    guesses = new int[cells.count()];
    int cell = 0;
    for (int i = 0, at = centroids.next(END); i < size; i++, at = centroids.next(at)) {
      int border = i + 1 < size ? cells.of(means[i] / 2 + means[i + 1] / 2) : guesses.length;
      for (; cell < border; cell++) {
        guesses[cell] = at;
      }
    }
  }

  /** Guesses for the values from index {@code from} up to {@code to}. */
  void guess(double[] values, int[] into, int from, int to) {
    for (int i = from; i < to; i++) {
      into[i] = guesses[cells.of(values[i])];
    }
  }

  /** The same as {@link CentroidList#firstNearest}. */
  int find(double value) {
    int cell = cells.of(value);
    int at = guesses[cell];
    for (int step = 0; step < MAX_STEPS && at != END; step++) {
      if (centroids.isNearest(at, value)) {
        guesses[cell] = at;
        return at;
      }
      at = value > centroids.mean(at) ? centroids.next(at) : centroids.previous(at);
    }
    guesses[cell] = centroids.firstNearest(value);
    return guesses[cell];
  }
}
