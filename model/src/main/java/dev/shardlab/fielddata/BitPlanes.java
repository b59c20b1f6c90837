package dev.shardlab.fielddata;

import dev.shardlab.column.Column;
import org.apache.lucene.util.RamUsageEstimator;

/**
 * Bit-sliced values: a word holds one bit of each of 64 values. Comparing all 64 with a bound then
 * takes a few operations for each bit of their width.
 */
final class BitPlanes {
  private final int width;

  /** For each 64 values in turn, their planes from the lowest bit up. */
  private final long[] planes;

  /** Holds {@code count} of the column's values, each as its distance from {@code min}. */
  BitPlanes(Column column, int start, int count, long min, long max) {
    width = Long.SIZE - Long.numberOfLeadingZeros(max - min);
    planes = new long[(count + Long.SIZE - 1) / Long.SIZE * width];
    long[] square = new long[Long.SIZE];
    for (int first = 0; first < count; first += Long.SIZE) {
      for (int i = 0; i < Long.SIZE; i++) {
        square[i] = first + i < count ? column.value(start + first + i) - min : 0;
      }
      transpose(square);
      System.arraycopy(square, 0, planes, first / Long.SIZE * width, width);
    }
  }

  /** A bit for each of the 64 values of this word whose distance is within the unsigned bounds. */
  long between(int word, long low, long high) {
    long atLeastLow = -1;
    long atMostHigh = -1;
    for (int bit = 0; bit < width; bit++) {
      long plane = planes[word * width + bit];
      long lowIsClear = (low >>> bit & 1) - 1;
      long highIsSet = -(high >>> bit & 1);
      atLeastLow = (plane & atLeastLow) | ((plane | atLeastLow) & lowIsClear);
      atMostHigh = (~plane & atMostHigh) | ((~plane | atMostHigh) & highIsSet);
    }
    return atLeastLow & atMostHigh;
  }

  long sizeInBytes() {
    return RamUsageEstimator.sizeOf(planes);
  }

  /** Transposes a matrix of 64 by 64 bits, by swapping ever smaller quarters. */
  private static void transpose(long[] square) {
    long mask = 0xFFFF_FFFFL;
    for (int side = Long.SIZE / 2; side > 0; side /= 2, mask ^= mask << side) {
      for (int row = 0; row < Long.SIZE; row = (row + side + 1) & ~side) {
        long swapped = ((square[row] >>> side) ^ square[row + side]) & mask;
        square[row] ^= swapped << side;
        square[row + side] ^= swapped;
      }
    }
  }
}
