package dev.shardlab.sketch;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;

/**
 * Centroids in ascending order, as a linked list in arrays. A position is an index into those, and
 * no insertion shifts it, so a guess at a position stays good. Consecutive centroids form groups,
 * which make short loops of a search and of summing the weights before a centroid.
 */
final class CentroidList {
  /** Lies before the first centroid and after the last. Its mean is NaN. */
  static final int END = 0;

  private static final int MIN_GROUP_LIMIT = 16;

  /** A group is split when it has so many centroids. */
  private final int groupLimit;

  private double[] means;
  private long[] weights;
  private long[] assuredRooms;
  private int[] nexts;
  private int[] previouses;
  private int[] groups;

  /** For each group, its number of centroids, and its rank among the groups. */
  private int[] groupSizes = {0};

  private int[] ranks = {0};

  /** For each rank, the first position of its group, and that group's weight. */
  private int[] firsts = {END};

  private long[] groupWeights = {0};

  private int groupCount = 1;
  private int size;

  /**
   * @param expectedSize decides the size of the groups
   * @param capacity for how many centroids there is room at first
   */
  CentroidList(double expectedSize, int capacity) {
    groupLimit = (int) Math.max(MIN_GROUP_LIMIT, Math.sqrt(expectedSize));
    means = new double[capacity + 1];
    weights = new long[means.length];
    assuredRooms = new long[means.length];
    nexts = new int[means.length];
    previouses = new int[means.length];
    groups = new int[means.length];
    means[END] = Double.NaN;
  }

  int size() {
    return size;
  }

  /** In ascending order. */
  double[] means() {
    double[] ascending = new double[size];
    for (int i = 0, at = nexts[END]; i < size; i++, at = nexts[at]) {
      ascending[i] = means[at];
    }
    return ascending;
  }

  /** In ascending order of mean. */
  long[] weights() {
    long[] ascending = new long[size];
    for (int i = 0, at = nexts[END]; i < size; i++, at = nexts[at]) {
      ascending[i] = weights[at];
    }
    return ascending;
  }

  int next(int position) {
    return nexts[position];
  }

  int previous(int position) {
    return previouses[position];
  }

  double mean(int position) {
    return means[position];
  }

  long weight(int position) {
    return weights[position];
  }

  /**
   * A weight up to which the centroid is known to have room, or 0 if it has moved since that was
   * set.
   */
  long assuredRoom(int position) {
    return assuredRooms[position];
  }

  void assureRoom(int position, long room) {
    assuredRooms[position] = room;
  }

  long weightBefore(int position) {
    int rank = ranks[groups[position]];
    long sum = 0;
    for (int earlier = 0; earlier < rank; earlier++) {
      sum += groupWeights[earlier];
    }
    for (int at = firsts[rank]; at != position; at = nexts[at]) {
      sum += weights[at];
    }
    return sum;
  }

  /** The last centroid below {@code value}, or the first of all if there is none. */
  int floor(double value) {
    int rank = 0;
    for (int span = groupCount; span > 1; span -= span >> 1) {
      rank += means[firsts[rank + (span >> 1)]] < value ? span >> 1 : 0;
    }
    int position = firsts[rank];
    while (means[nexts[position]] < value) {
      position = nexts[position];
    }
    return position;
  }

  /** The centroid nearest to the value. Of two or more, the first that is not before its floor. */
  int firstNearest(double value) {
    int floor = floor(value);
    return distance(nexts[floor], value) < distance(floor, value) ? nexts[floor] : floor;
  }

  double distance(int position, double value) {
    return Math.abs(means[position] - value);
  }

  /** Adds a centroid that is above all others. */
  void append(double mean, long weight) {
    insert(previouses[END], mean, weight);
  }

  /** Adds a centroid just after {@code neighbour} if that is not above it, or else just before. */
  void insert(int neighbour, double mean, long weight) {
    int position = ++size;
    if (position == means.length) {
      grow(2 * position);
    }
    int group = groups[neighbour];
    int before = means[neighbour] <= mean ? neighbour : previouses[neighbour];
    int after = nexts[before];
    nexts[before] = position;
    previouses[position] = before;
    nexts[position] = after;
    previouses[after] = position;
    groups[position] = group;
    if (firsts[ranks[group]] == after) {
      firsts[ranks[group]] = position;
    }
    set(position, mean, weight);
    if (++groupSizes[group] == groupLimit) {
      split(group);
    }
  }

  /** Changes a centroid, and moves it after any that have its new mean. */
  void update(int position, double mean, long weight) {
    int at = position;
    while (means[nexts[at]] <= mean) {
      at = pass(at, nexts[at]);
    }
    while (means[previouses[at]] > mean) {
      at = pass(at, previouses[at]);
    }
    set(at, mean, weight);
  }

  /**
   * Adds values to their guessed centroids, for as long as each guess is nearer than both its
   * neighbours and has room assured.
   *
   * @return the index of the first value that was not added
   */
  int absorb(double[] values, int[] guesses, int from, int to) {
    for (int i = from; i < to; i++) {
      int at = guesses[i];
      long weight = weights[at];
      if (weight >= assuredRooms[at] || !isNearest(at, values[i])) {
        return i;
      }
      set(at, Digest.blend(means[at], (double) weight, values[i], 1), weight + 1);
    }
    return to;
  }

  /** Whether the centroid has two neighbours, and is nearer to the value than both. */
  boolean isNearest(int position, double value) {
    double distance = distance(position, value);
    return value - means[previouses[position]] > distance
        && means[nexts[position]] - value > distance;
  }

  private void set(int position, double mean, long weight) {
    groupWeights[ranks[groups[position]]] += weight - weights[position];
    means[position] = mean;
    weights[position] = weight;
  }

  /** Moves a neighbour into the place of a centroid, and returns the place that this frees. */
  private int pass(int position, int neighbour) {
    set(position, means[neighbour], weights[neighbour]);
    assuredRooms[position] = 0;
    assuredRooms[neighbour] = 0;
    return neighbour;
  }

  /** Makes a new group of the upper half. */
  private void split(int group) {
    int upper = groupCount++;
    int rank = ranks[group] + 1;
    groupSizes = ArrayUtil.grow(groupSizes, groupCount);
    ranks = ArrayUtil.grow(ranks, groupCount);
    firsts = ArrayUtil.grow(firsts, groupCount);
    groupWeights = ArrayUtil.grow(groupWeights, groupCount);
    System.arraycopy(firsts, rank, firsts, rank + 1, upper - rank);
    System.arraycopy(groupWeights, rank, groupWeights, rank + 1, upper - rank);
    groupSizes[upper] = groupLimit / 2;
    groupSizes[group] -= groupSizes[upper];
    int at = firsts[rank - 1];
    for (int kept = 0; kept < groupSizes[group]; kept++) {
      at = nexts[at];
    }
    firsts[rank] = at;
    long weight = 0;
    for (int moved = 0; moved < groupSizes[upper]; moved++, at = nexts[at]) {
      groups[at] = upper;
      weight += weights[at];
    }
    groupWeights[rank] = weight;
    groupWeights[rank - 1] -= weight;
    for (int later = rank; later < groupCount; later++) {
      ranks[groups[firsts[later]]] = later;
    }
  }

  private void grow(int length) {
    means = Arrays.copyOf(means, length);
    weights = Arrays.copyOf(weights, length);
    assuredRooms = Arrays.copyOf(assuredRooms, length);
    nexts = Arrays.copyOf(nexts, length);
    previouses = Arrays.copyOf(previouses, length);
    groups = Arrays.copyOf(groups, length);
  }
}
