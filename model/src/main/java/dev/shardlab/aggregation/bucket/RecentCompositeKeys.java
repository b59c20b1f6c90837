package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.BitMixer;
import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;

/**
 * Remembers the bucket of recent rows that have one key in each source, or that they are off the
 * page. A page's last key only decreases, so a key that was off it stays off.
 */
final class RecentCompositeKeys {
  static final int OFF_PAGE = -1;
  static final int UNKNOWN = -2;
  private static final int SLOTS = 1024;

  private final CompositeColumn[] columns;
  private final long[] keys;
  private final int[] numbers = new int[SLOTS];
  private int[] slots = {};

  RecentCompositeKeys(CompositeColumn[] columns) {
    this.columns = columns;
    this.keys = new long[SLOTS * columns.length];
    Arrays.fill(numbers, UNKNOWN);
  }

  /** Turns to the rows that the columns have read. */
  void start(int rows) {
    slots = ArrayUtil.growNoCopy(slots, rows);
    int[] hashes = slots;
    Arrays.fill(hashes, 0, rows, 0);
    for (CompositeColumn column : columns) {
      long[] read = column.keys();
      for (int row = 0; row < rows; row++) {
        hashes[row] = BitMixer.mixPhi(read[row] + 1021L * hashes[row]) & (SLOTS - 1);
      }
    }
  }

  int numberOf(int row) {
    int slot = slots[row];
    long differences = 0;
    for (int source = 0; source < columns.length; source++) {
      differences |= keys[slot * columns.length + source] ^ columns[source].keys()[row];
    }
    return differences == 0 ? numbers[slot] : UNKNOWN;
  }

  void remember(int row, int number) {
    int slot = slots[row];
    numbers[slot] = number;
    for (int source = 0; source < columns.length; source++) {
      keys[slot * columns.length + source] = columns[source].keys()[row];
    }
  }
}
