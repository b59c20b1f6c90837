package dev.shardlab.hits.sort;

import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.lucene.util.ArrayUtil;

/**
 * Rows of a {@link ShardSort}, with the last in order on top. Unlike the JDK's heap, it replaces
 * its top in one pass, and calls its comparison directly.
 */
final class RowHeap {
  private final ShardSort sort;
  private long[][] rows = new long[1][];
  private int size;

  RowHeap(ShardSort sort) {
    this.sort = sort;
  }

  int size() {
    return size;
  }

  long[] last() {
    return rows[0];
  }

  void add(long[] row) {
    rows = ArrayUtil.grow(rows, size + 1);
    raise(row, size++);
  }

  /** A new row mostly belongs near the bottom, so the hole is moved there first. */
  void replaceLast(long[] row) {
    int gap = 0;
    for (int child = 1; child < size; child = 2 * gap + 1) {
      int later =
          child + 1 < size && sort.compare(rows[child + 1], rows[child]) > 0 ? child + 1 : child;
      rows[gap] = rows[later];
      gap = later;
    }
    raise(row, gap);
  }

  Stream<long[]> rows() {
    return Arrays.stream(rows, 0, size);
  }

  private void raise(long[] row, int from) {
    int gap = from;
    for (; gap > 0 && sort.compare(row, rows[(gap - 1) / 2]) > 0; gap = (gap - 1) / 2) {
      rows[gap] = rows[(gap - 1) / 2];
    }
    rows[gap] = row;
  }
}
