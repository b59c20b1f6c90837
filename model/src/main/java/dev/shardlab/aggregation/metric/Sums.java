package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.RowBlock;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.lucene.util.ArrayUtil;

/**
 * A sum for each bucket, by Kahan's method and in the engines' order, so that every digit agrees.
 */
final class Sums {
  /** Doubles add whole numbers below this without rounding, with a bit to spare. */
  static final double EXACT_LIMIT = 0x1p52;

  /** Each bucket's sum, then what rounding has left out of it. */
  private double[] cells = new double[2];

  static <P> double of(List<P> parts, ToDoubleFunction<P> value) {
    Sums total = new Sums();
    parts.forEach(part -> total.add(0, value.applyAsDouble(part)));
    return total.get(0);
  }

  double get(int bucket) {
    return bucket < cells.length / 2 ? cells[2 * bucket] : 0;
  }

  void reserve(int buckets) {
    cells = ArrayUtil.grow(cells, 2 * buckets);
  }

  /** The bucket must have been reserved. */
  void add(int bucket, double value) {
    double before = cells[2 * bucket];
    double corrected = value + cells[2 * bucket + 1];
    double after = before + corrected;
    cells[2 * bucket] = after;
    cells[2 * bucket + 1] = leftOut(before, corrected, after);
  }

  void addAll(RowBlock rows, double[] values) {
    reserve(rows.bucketLimit());
    if (rows.soleBucket() >= 0) {
      addAll(rows.soleBucket(), values, rows.count());
      return;
    }
    int[] buckets = rows.buckets();
    for (int i = 0; i < rows.count(); i++) {
      add(buckets[i], values[i]);
    }
  }

  /**
   * Adds the weighted values here and their weights to {@code other}, in one loop so that the two
   * chains of additions overlap.
   */
  void addWeighted(int bucket, double[] values, Sums other, double[] weights, int count) {
    double sum = cells[2 * bucket];
    double correction = cells[2 * bucket + 1];
    double otherSum = other.cells[2 * bucket];
    double otherCorrection = other.cells[2 * bucket + 1];
    for (int i = 0; i < count; i++) {
      double corrected = values[i] * weights[i] + correction;
      double after = sum + corrected;
      correction = leftOut(sum, corrected, after);
      sum = after;
      corrected = weights[i] + otherCorrection;
      after = otherSum + corrected;
      otherCorrection = leftOut(otherSum, corrected, after);
      otherSum = after;
    }
    cells[2 * bucket] = sum;
    cells[2 * bucket + 1] = correction;
    other.cells[2 * bucket] = otherSum;
    other.cells[2 * bucket + 1] = otherCorrection;
  }

  /** Adds the total of rows that share a bucket. */
  void addTotal(RowBlock rows, double total) {
    reserve(rows.bucketLimit());
    add(rows.soleBucket(), total);
  }

  private void addAll(int bucket, double[] values, int count) {
    double sum = cells[2 * bucket];
    double correction = cells[2 * bucket + 1];
    for (int i = 0; i < count; i++) {
      double corrected = values[i] + correction;
      double after = sum + corrected;
      correction = leftOut(sum, corrected, after);
      sum = after;
    }
    cells[2 * bucket] = sum;
    cells[2 * bucket + 1] = correction;
  }

  /** An infinite sum has no correction, which would turn it into NaN. */
  private static double leftOut(double before, double added, double after) {
    return Double.isFinite(after) ? added - (after - before) : 0;
  }
}
