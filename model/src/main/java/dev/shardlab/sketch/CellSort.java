package dev.shardlab.sketch;

import java.util.Arrays;

/** A bucket sort over {@link Cells}, finished by an insertion sort. */
final class CellSort {
  /** A cell with more is worth a sort of its own. */
  private static final int MAX_TO_INSERT = 24;

  private CellSort() {}

  /** The first {@code count} values as {@link Arrays#sort} orders them. None may be NaN. */
  static double[] sorted(double[] values, int count, Cells cells) {
    int[] cellOfValue = new int[count];
    int[] next = new int[cells.count() + 1];
    for (int i = 0; i < count; i++) {
      cellOfValue[i] = cells.of(values[i]);
      next[cellOfValue[i] + 1]++;
    }
    for (int cell = 1, sum = 0; cell < next.length; cell++) {
      sum += next[cell];
      next[cell] = sum;
    }
    double[] sorted = new double[count];
    for (int i = 0; i < count; i++) {
      sorted[next[cellOfValue[i]]++] = values[i];
    }
    for (int cell = 0, start = 0; cell < cells.count(); start = next[cell++]) {
      if (next[cell] - start > MAX_TO_INSERT) {
        Arrays.sort(sorted, start, next[cell]);
      }
    }
    insertEach(sorted);
    return sorted;
  }

  private static void insertEach(double[] values) {
    for (int i = 1; i < values.length; i++) {
      double value = values[i];
      int at = i;
      for (; at > 0 && Double.compare(values[at - 1], value) > 0; at--) {
        values[at] = values[at - 1];
      }
      values[at] = value;
    }
  }
}
