package dev.shardlab.aggregation.bucket;

import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Joins the two nearest neighbours of a sorted row of clusters, until few enough are left. */
final class ClusterMerger {
  private record Gap(double width, int left) {}

  private final double[] centroids;
  private final long[] weights;
  private final int[] previous;
  private final int[] next;
  private final NavigableSet<Gap> gaps =
      new TreeSet<>(Comparator.comparingDouble(Gap::width).thenComparingInt(Gap::left));

  private ClusterMerger(double[] centroids, long[] weights) {
    this.centroids = centroids;
    this.weights = weights;
    this.previous = IntStream.range(-1, centroids.length).toArray();
    this.next = IntStream.rangeClosed(1, centroids.length).toArray();
  }

  /** The position at which each remaining cluster starts. Overwrites the arrays. */
  static int[] starts(double[] centroids, long[] weights, int target) {
    ClusterMerger row = new ClusterMerger(centroids, weights);
    for (int left = 0; left < centroids.length; left++) {
      row.gapAfter(left, row.gaps::add);
    }
    for (int count = centroids.length; count > target; count--) {
      row.join(row.gaps.first().left);
    }
    return IntStream.iterate(0, start -> start < centroids.length, start -> row.next[start])
        .toArray();
  }

  private void join(int left) {
    int right = next[left];
    gapAfter(previous[left], gaps::remove);
    gapAfter(left, gaps::remove);
    gapAfter(right, gaps::remove);
    long weight = weights[left] + weights[right];
    centroids[left] =
        (centroids[left] * weights[left] + centroids[right] * weights[right]) / weight;
    weights[left] = weight;
    next[left] = next[right];
    previous[next[right]] = left;
    gapAfter(previous[left], gaps::add);
    gapAfter(left, gaps::add);
  }

  private void gapAfter(int left, Consumer<Gap> action) {
    if (left >= 0 && next[left] < centroids.length) {
      action.accept(new Gap(centroids[next[left]] - centroids[left], left));
    }
  }
}
