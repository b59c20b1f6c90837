package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.RowBlock;
import java.util.Arrays;
import java.util.function.LongToDoubleFunction;
import org.apache.lucene.util.ArrayUtil;

/** Each bucket's least and greatest value. Encodings keep order, so only those two are decoded. */
final class Extremes {
  private final LongToDoubleFunction decoder;

  /** Each bucket's least value, then its greatest. The least is the greater while it has none. */
  private long[] cells = {Long.MAX_VALUE, Long.MIN_VALUE};

  Extremes(LongToDoubleFunction decoder) {
    this.decoder = decoder;
  }

  double min(int bucket) {
    if (isEmpty(bucket)) {
      return Double.POSITIVE_INFINITY;
    }
    // A script's NaN sorts last, and spoils both ends in the engines.
    return Math.min(decoder.applyAsDouble(cells[2 * bucket]), max(bucket));
  }

  double max(int bucket) {
    return isEmpty(bucket)
        ? Double.NEGATIVE_INFINITY
        : decoder.applyAsDouble(cells[2 * bucket + 1]);
  }

  void reserve(int buckets) {
    int known = cells.length;
    if (2 * buckets > known) {
      cells = Arrays.copyOf(cells, 2 * ArrayUtil.oversize(buckets, 2 * Long.BYTES));
      for (int i = known; i < cells.length; i += 2) {
        cells[i] = Long.MAX_VALUE;
        cells[i + 1] = Long.MIN_VALUE;
      }
    }
  }

  /** The bucket must have been reserved. */
  void add(int bucket, long value) {
    if (value < cells[2 * bucket]) {
      cells[2 * bucket] = value;
    }
    if (value > cells[2 * bucket + 1]) {
      cells[2 * bucket + 1] = value;
    }
  }

  /** Whether values from {@code min} to {@code max} would change nothing. */
  boolean cover(int bucket, long min, long max) {
    return !isEmpty(bucket) && cells[2 * bucket] <= min && max <= cells[2 * bucket + 1];
  }

  void addAll(RowBlock rows, long[] values) {
    reserve(rows.bucketLimit());
    if (rows.soleBucket() >= 0) {
      addAll(rows.soleBucket(), values, rows.count());
      return;
    }
    int[] buckets = rows.buckets();
    for (int i = 0, count = rows.count(); i < count; i++) {
      add(buckets[i], values[i]);
    }
  }

  private void addAll(int bucket, long[] values, int count) {
    long min = cells[2 * bucket];
    long max = cells[2 * bucket + 1];
    for (int i = 0; i < count; i++) {
      if (values[i] < min || values[i] > max) {
        min = Math.min(min, values[i]);
        max = Math.max(max, values[i]);
      }
    }
    cells[2 * bucket] = min;
    cells[2 * bucket + 1] = max;
  }

  private boolean isEmpty(int bucket) {
    return bucket >= cells.length / 2 || cells[2 * bucket] > cells[2 * bucket + 1];
  }
}
