package dev.shardlab.sketch;

import static dev.shardlab.sketch.CentroidList.END;

import java.util.Arrays;

/**
 * Finds the centroid nearest to a value with no search: it tries where the last value of the same
 * cell went. Every guess is checked, so a poor one costs only time.
 */
final class NearestCentroids {
  private static final int MAX_STEPS = 8;
  private static final int CELLS_PER_CENTROID = 16;
  private static final int VALUES_PER_CELL = 4;

  private final CentroidList centroids;
  private final Cells cells;
  private final int[] guesses;

  /** Suits the values to come if they are like the {@code count} that are in the centroids. */
  NearestCentroids(CentroidList centroids, long count) {
    this.centroids = centroids;
    int size = centroids.size();
    int[] positions = centroids.positions();
    long wanted = Math.min((long) size * CELLS_PER_CENTROID, count / VALUES_PER_CELL + size);
    double[] means = Arrays.stream(positions).mapToDouble(centroids::mean).toArray();
    cells = new Cells(means, wanted);
    guesses = new int[cells.count()];
    int cell = 0;
    for (int i = 1; i < size; i++) {
      int border = cells.of(means[i - 1] / 2 + means[i] / 2);
      for (; cell < border; cell++) {
        guesses[cell] = positions[i - 1];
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
    for (int step = 0; step < MAX_STEPS; step++) {
      int before = centroids.previous(at);
      int after = centroids.next(at);
      if (before == END || after == END) {
        break;
      }
      if (centroids.isNearest(before, at, after, value)) {
        guesses[cell] = at;
        return at;
      }
      at = value > centroids.mean(at) ? after : before;
    }
    guesses[cell] = centroids.firstNearest(value);
    return guesses[cell];
  }
}
