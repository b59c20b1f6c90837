package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.sorting.IndirectSort;
import java.util.ArrayList;
import java.util.List;

/**
 * The engines' clustering of a stream of numbers. The first are sorted and cut into equal shares.
 * Each later one joins the nearest cluster or, if that is far, starts its own.
 */
final class ValueClusters {
  /** A cluster keeps its number when another is put before it. */
  static final class ValueCluster {
    final long number;
    double min;
    double max;
    double centroid;
    private double size = 1;

    ValueCluster(long number, double value) {
      this.number = number;
      min = value;
      max = value;
      centroid = value;
    }

    void add(double value) {
      min = Math.min(min, value);
      max = Math.max(max, value);
      centroid = (centroid * size + value) / (size + 1);
      size++;
    }
  }

  private final List<ValueCluster> ascending = new ArrayList<>();
  private final int limit;
  private double meanGap;

  ValueClusters(int limit) {
    this.limit = limit;
  }

  List<ValueCluster> ascending() {
    return ascending;
  }

  /**
   * Clusters the first {@code count} values, and writes each one's cluster into {@code numbers}.
   * The engines apply the sorting permutation the wrong way round there: counts are right, but
   * sub-aggregations see the documents of other clusters.
   */
  void start(double[] values, int count, long[] numbers) {
    int[] sorted =
        IndirectSort.mergesort(
            0, count, (left, right) -> Double.compare(values[left], values[right]));
    int share = (int) Math.ceil((double) count / (int) (limit * 3L / 4));
    for (int rank = 0; rank < count; rank++) {
      if (rank % share == 0) {
        ascending.add(new ValueCluster(ascending.size(), values[sorted[rank]]));
      } else {
        ascending.get(rank / share).add(values[sorted[rank]]);
      }
      numbers[rank] = sorted[rank] / share;
    }
    if (count > 1) {
      measureGap();
    }
  }

  /** Returns the number of the cluster that took the value. */
  long add(double value) {
    int position = nearest(value);
    ValueCluster nearest = ascending.get(position);
    if (Math.abs(nearest.centroid - value) > 2 * meanGap && ascending.size() < limit) {
      ascending.add(
          value > nearest.centroid ? position + 1 : position,
          new ValueCluster(ascending.size(), value));
      measureGap();
      return ascending.size() - 1L;
    }
    nearest.add(value);
    if (position == 0 || position == ascending.size() - 1) {
      measureGap();
    }
    return nearest.number;
  }

  /** Among equal centroids or distances, the choice depends on the path of this search. */
  private int nearest(double value) {
    int low = 0;
    int high = ascending.size() - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      double centroid = ascending.get(middle).centroid;
      int side = Double.compare(value, centroid);
      int neighbour = middle + side;
      if (side == 0 || (side < 0 && middle == 0)) {
        return middle;
      }
      double other = ascending.get(neighbour).centroid;
      if (neighbour >= low && Double.compare(other, value) == side) {
        return Math.abs(centroid - value) < Math.abs(other - value) ? middle : neighbour;
      }
      low = side > 0 ? neighbour : low;
      high = side < 0 ? neighbour : high;
    }
    return low;
  }

  private void measureGap() {
    meanGap =
        (ascending.get(ascending.size() - 1).centroid - ascending.get(0).centroid)
            / (ascending.size() - 1);
  }
}
