package dev.shardlab.sketch;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;

/**
 * Centroids in ascending order, in pages, so that adding one and summing the weights before one are
 * both short loops. A position is an index into arrays that all pages share. After a change it may
 * hold another centroid, or none and so a mean of NaN.
 */
final class CentroidList {
  static final int END = -1;

  private final int pageBits;
  private final int offsetMask;

  private double[] means = {};
  private long[] weights = {};
  private long[] assuredRooms = {};

  /** For each page, the position after its last centroid, and its rank among the pages. */
  private int[] ends = {};

  private int[] ranks = {};

  /** For each rank, the first position of its page, and that page's weight. */
  private int[] firsts = {};

  private long[] pageWeights = {};

  private int pages;
  private int size;

  CentroidList(double expectedSize) {
    int root = (int) Math.max(64, Math.min(Math.sqrt(expectedSize), 1024));
    pageBits = Integer.numberOfTrailingZeros(Integer.highestOneBit(root));
    offsetMask = (1 << pageBits) - 1;
    addPage(0);
  }

  int size() {
    return size;
  }

  /** In ascending order of mean. */
  int[] positions() {
    int[] positions = new int[size];
    for (int i = 1; i < size; i++) {
      positions[i] = next(positions[i - 1]);
    }
    return positions;
  }

  int next(int position) {
    if (position + 1 < ends[position >> pageBits]) {
      return position + 1;
    }
    int following = ranks[position >> pageBits] + 1;
    return following < pages ? firsts[following] : END;
  }

  int previous(int position) {
    if ((position & offsetMask) > 0) {
      return position - 1;
    }
    return position == 0 ? END : ends[firsts[ranks[position >> pageBits] - 1] >> pageBits] - 1;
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
    return sum(pageWeights, 0, ranks[position >> pageBits])
        + sum(weights, position & ~offsetMask, position);
  }

  /** The last centroid below {@code value}, or the first of all if there is none. */
  int floor(double value) {
    int rank = 0;
    for (int span = pages; span > 1; span -= span >> 1) {
      rank += means[firsts[rank + (span >> 1)]] < value ? span >> 1 : 0;
    }
    int position = firsts[rank];
    for (int span = ends[position >> pageBits] - position; span > 1; span -= span >> 1) {
      position += means[position + (span >> 1)] < value ? span >> 1 : 0;
    }
    return position;
  }

  /** The centroid nearest to the value. Of two or more, the first that is not before its floor. */
  int firstNearest(double value) {
    int floor = floor(value);
    int above = next(floor);
    return above != END && distance(above, value) < distance(floor, value) ? above : floor;
  }

  double distance(int position, double value) {
    return Math.abs(means[position] - value);
  }

  /** Adds a centroid just after {@code neighbour} if that is not above it, or else just before. */
  void insert(int neighbour, double mean, long weight) {
    int page = neighbour >> pageBits;
    int position = means[neighbour] <= mean ? neighbour + 1 : neighbour;
    move(position, position + 1, ends[page]++ - position);
    weights[position] = 0;
    assuredRooms[position] = 0;
    set(position, mean, weight);
    size++;
    if ((ends[page] & offsetMask) == 0) {
      split(page);
    }
  }

  /** Changes a centroid, and moves it after any that have its new mean. */
  void update(int position, double mean, long weight) {
    int at = position;
    for (int after = next(at); after != END && means[after] <= mean; after = next(at)) {
      at = pass(at, after);
    }
    for (int before = previous(at); before != END && means[before] > mean; before = previous(at)) {
      at = pass(at, before);
    }
    set(at, mean, weight);
  }

  /**
   * Adds values to their guessed centroids, for as long as each guess is nearer than both its
   * neighbours and has room assured. A page always ends in a NaN, so its ends never pass.
   *
   * @return the index of the first value that was not added
   */
  int absorb(double[] values, int[] guesses, int from, int to) {
    for (int i = from; i < to; i++) {
      int at = guesses[i];
      long weight = weights[at];
      if (weight >= assuredRooms[at] || at == 0 || !isNearest(at - 1, at, at + 1, values[i])) {
        return i;
      }
      set(at, Digest.blend(means[at], (double) weight, values[i], 1), weight + 1);
    }
    return to;
  }

  boolean isNearest(int before, int position, int after, double value) {
    double distance = distance(position, value);
    return value - means[before] > distance && means[after] - value > distance;
  }

  private void set(int position, double mean, long weight) {
    pageWeights[ranks[position >> pageBits]] += weight - weights[position];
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

  private void split(int page) {
    int half = 1 << (pageBits - 1);
    int rank = ranks[page];
    int upper = addPage(rank + 1);
    ends[page] -= half;
    ends[upper >> pageBits] += half;
    move(ends[page], upper, half);
    Arrays.fill(means, ends[page], ends[page] + half, Double.NaN);
    pageWeights[rank + 1] = sum(weights, upper, upper + half);
    pageWeights[rank] -= pageWeights[rank + 1];
  }

  /** Returns the first position of a new, empty page. */
  private int addPage(int rank) {
    int first = pages << pageBits;
    int end = ++pages << pageBits;
    means = ArrayUtil.grow(means, end);
    weights = ArrayUtil.grow(weights, end);
    assuredRooms = ArrayUtil.grow(assuredRooms, end);
    Arrays.fill(means, first, end, Double.NaN);
    ends = ArrayUtil.grow(ends, pages);
    ranks = ArrayUtil.grow(ranks, pages);
    firsts = ArrayUtil.grow(firsts, pages);
    pageWeights = ArrayUtil.grow(pageWeights, pages);
    System.arraycopy(firsts, rank, firsts, rank + 1, pages - 1 - rank);
    System.arraycopy(pageWeights, rank, pageWeights, rank + 1, pages - 1 - rank);
    firsts[rank] = first;
    ends[pages - 1] = first;
    for (int later = rank; later < pages; later++) {
      ranks[firsts[later] >> pageBits] = later;
    }
    return first;
  }

  private void move(int from, int to, int count) {
    System.arraycopy(means, from, means, to, count);
    System.arraycopy(weights, from, weights, to, count);
    System.arraycopy(assuredRooms, from, assuredRooms, to, count);
  }

  private static long sum(long[] numbers, int from, int to) {
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum += numbers[i];
    }
    return sum;
  }
}
