package dev.shardlab.hits.sort;

import dev.shardlab.column.Column;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/** A segment's values in order, in the leaves of 512 that Lucene's index of points has. */
final class PointLeaves {
  private static final int LEAF_SIZE = 512;

  private final long[] sorted;

  PointLeaves(Column column, LongUnaryOperator pointOf) {
    sorted = new long[column.valueCount()];
    Arrays.setAll(sorted, index -> pointOf.applyAsLong(column.value(index)));
    Arrays.sort(sorted);
  }

  /** Lucene's guess at how many lie between these ends: half of each leaf that an end crosses. */
  long estimate(long least, long greatest) {
    return count(least, greatest, 2);
  }

  /** How many are in the leaves that a search between these ends reads. */
  long visited(long least, long greatest) {
    return count(least, greatest, 1);
  }

  private long count(long least, long greatest, int crossedShare) {
    long count = 0;
    for (int first = 0; first < sorted.length; first += LEAF_SIZE) {
      int size = Math.min(LEAF_SIZE, sorted.length - first);
      long top = sorted[Math.min(first + LEAF_SIZE, sorted.length - 1)];
      if (sorted[first] <= greatest && top >= least) {
        count +=
            sorted[first] >= least && top <= greatest
                ? size
                : (size + crossedShare - 1) / crossedShare;
      }
    }
    return count;
  }
}
