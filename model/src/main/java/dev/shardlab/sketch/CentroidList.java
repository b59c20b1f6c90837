package dev.shardlab.sketch;

import java.util.ArrayList;
import java.util.List;

/**
 * Centroids in ascending order, in pages, so that adding one and summing the weights before one are
 * both short loops. A position is valid until the next change.
 */
final class CentroidList {
  static final int END = -1;

  private final int pageBits;
  private final int offsetMask;
  private final List<Page> pages = new ArrayList<>();
  private int size;

  CentroidList(double expectedSize) {
    int root = (int) Math.max(64, Math.min(Math.sqrt(expectedSize), 1024));
    pageBits = Integer.numberOfTrailingZeros(Integer.highestOneBit(root));
    offsetMask = (1 << pageBits) - 1;
    pages.add(new Page(1 << pageBits));
  }

  int size() {
    return size;
  }

  int first() {
    return size == 0 ? END : 0;
  }

  int next(int position) {
    if ((position & offsetMask) + 1 < page(position).size) {
      return position + 1;
    }
    int following = (position >> pageBits) + 1;
    return following < pages.size() ? following << pageBits : END;
  }

  double mean(int position) {
    return page(position).means[position & offsetMask];
  }

  long weight(int position) {
    return page(position).weights[position & offsetMask];
  }

  long weightBefore(int position) {
    long sum = 0;
    for (int i = 0; i < position >> pageBits; i++) {
      sum += pages.get(i).totalWeight;
    }
    long[] weights = page(position).weights;
    for (int i = 0; i < (position & offsetMask); i++) {
      sum += weights[i];
    }
    return sum;
  }

  /** The last centroid below {@code value}, or the first of all if there is none. */
  int floor(double value) {
    int page = 0;
    for (int span = pages.size(); span > 1; span -= span / 2) {
      page = pages.get(page + span / 2).means[0] < value ? page + span / 2 : page;
    }
    double[] means = pages.get(page).means;
    int offset = 0;
    for (int span = pages.get(page).size; span > 1; span -= span / 2) {
      offset = means[offset + span / 2] < value ? offset + span / 2 : offset;
    }
    return size == 0 ? END : page << pageBits | offset;
  }

  /** Adds a centroid after any that have the same mean. */
  void insert(double mean, long weight) {
    int position = Math.max(0, floor(Math.nextUp(mean)));
    Page page = page(position);
    int offset = size > 0 && mean(position) <= mean ? (position & offsetMask) + 1 : 0;
    page.move(offset, page, offset + 1, page.size++ - offset);
    page.weights[offset] = 0;
    page.set(offset, mean, weight);
    size++;
    if (page.size == page.means.length) {
      pages.add((position >> pageBits) + 1, page.splitOffUpperHalf());
    }
  }

  /** Changes a centroid, and moves it after any that have its new mean. */
  void update(int position, double mean, long weight) {
    Page page = page(position);
    int offset = position & offsetMask;
    int next = next(position);
    boolean afterPrevious = mean >= page.means[Math.max(0, offset - 1)];
    if (afterPrevious && (next == END || mean < mean(next))) {
      page.set(offset, mean, weight);
      return;
    }
    page.totalWeight -= page.weights[offset];
    page.move(offset + 1, page, offset, --page.size - offset);
    size--;
    if (page.size == 0 && size > 0) {
      pages.remove(position >> pageBits);
    }
    insert(mean, weight);
  }

  private Page page(int position) {
    return pages.get(position >> pageBits);
  }

  private static final class Page {
    final double[] means;
    final long[] weights;
    int size;
    long totalWeight;

    Page(int capacity) {
      means = new double[capacity];
      weights = new long[capacity];
    }

    void set(int offset, double mean, long weight) {
      totalWeight += weight - weights[offset];
      means[offset] = mean;
      weights[offset] = weight;
    }

    void move(int from, Page target, int to, int count) {
      System.arraycopy(means, from, target.means, to, count);
      System.arraycopy(weights, from, target.weights, to, count);
    }

    Page splitOffUpperHalf() {
      Page upper = new Page(size);
      size /= 2;
      for (; upper.size < size; upper.size++) {
        upper.set(upper.size, means[size + upper.size], weights[size + upper.size]);
      }
      totalWeight -= upper.totalWeight;
      return upper;
    }
  }
}
