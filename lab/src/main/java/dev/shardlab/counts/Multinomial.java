package dev.shardlab.counts;

import java.util.SplittableRandom;

/**
 * Spreads a term's documents over the shards of an index, as generated ids do. Each slice of a
 * shard has a cell. Where there are several, each shard has one more after them all, for their sum.
 */
final class Multinomial {
  /** Above this mean, a normal draw with a correction for skew is as good as a binomial one. */
  private static final int FEW_PER_CELL = 32;

  private static final double DEVIATIONS = 5;

  private final int slices;
  private final int sliceCells;
  private final SplittableRandom random;
  private final long[] counts;

  /** Most terms are rare, so only the cells that got a document are visited. */
  private final int[] filled;

  private int filledCount;

  Multinomial(int shards, int slices, SplittableRandom random) {
    this.slices = slices;
    this.sliceCells = shards * slices;
    this.random = random;
    this.counts = new long[sliceCells + (slices > 1 ? shards : 0)];
    this.filled = new int[counts.length];
  }

  /** Whether one of so many cells gets this count more than about once in a million times. */
  static boolean mayReach(long documents, int cells, long count) {
    double mean = (double) documents / cells;
    return count <= documents && count <= mean + DEVIATIONS * Math.sqrt(mean) + DEVIATIONS;
  }

  int cells() {
    return counts.length;
  }

  int sliceCells() {
    return sliceCells;
  }

  /** Returns how many cells got any. */
  int draw(long documents) {
    while (filledCount > 0) {
      counts[filled[--filledCount]] = 0;
    }
    if (documents < sliceCells) {
      for (int i = 0; i < documents; i++) {
        add(anyCell(), 1);
      }
    } else if (documents <= (long) FEW_PER_CELL * sliceCells) {
      for (int i = 0, all = (int) documents; i < all; i++) {
        counts[anyCell()]++;
      }
      for (int cell = 0; cell < sliceCells; cell++) {
        if (counts[cell] > 0) {
          filled[filledCount++] = cell;
        }
      }
    } else {
      long left = documents;
      for (int cell = 0; cell < sliceCells; cell++) {
        long drawn = cell == sliceCells - 1 ? left : binomial(left, 1.0 / (sliceCells - cell));
        add(cell, drawn);
        left -= drawn;
      }
    }
    for (int i = 0, slicesFilled = slices > 1 ? filledCount : 0; i < slicesFilled; i++) {
      add(sliceCells + filled[i] / slices, counts[filled[i]]);
    }
    return filledCount;
  }

  /** One of the cells that the last draw filled. */
  int filled(int number) {
    return filled[number];
  }

  long count(int cell) {
    return counts[cell];
  }

  private int anyCell() {
    return (int) ((Integer.toUnsignedLong(random.nextInt()) * sliceCells) >>> Integer.SIZE);
  }

  private void add(int cell, long documents) {
    if (counts[cell] == 0 && documents > 0) {
      filled[filledCount++] = cell;
    }
    counts[cell] += documents;
  }

  private long binomial(long trials, double chance) {
    double normal = random.nextGaussian();
    double mean = trials * chance;
    double drawn =
        mean
            + Math.sqrt(mean * (1 - chance)) * normal
            + (1 - 2 * chance) * (normal * normal - 1) / 6;
    return Math.max(0, Math.min(trials, Math.round(drawn)));
  }
}
