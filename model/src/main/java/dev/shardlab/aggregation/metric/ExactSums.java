package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.NumericUtils;
import org.jspecify.annotations.Nullable;

/**
 * A sum for each bucket, in whole units, for integers and floats that are all multiples of one
 * power of two. On such values Kahan's method loses nothing and gives the exact sum, rounded once;
 * so this gives the engines' digits without their chain of dependent additions.
 */
final class ExactSums {
  private final boolean floats;
  private final double unit;
  private long[] sums = {};

  private ExactSums(boolean floats, double unit) {
    this.floats = floats;
    this.unit = unit;
  }

  /** Null if the values are of another kind, or their sum could overflow. */
  static @Nullable ExactSums of(Values values, int segments) {
    Encoding encoding = values.encoding();
    boolean floats = encoding.equals(Encoding.FLOAT);
    if (!floats && !encoding.equals(Encoding.LONG)) {
      return null;
    }
    double unit = floats ? Float.MAX_VALUE : 1;
    long count = 0;
    for (int segment = 0; segment < segments; segment++) {
      Column column = values.column(segment);
      if (column == null) {
        return null;
      }
      count += column.valueCount();
      unit = floats ? Math.min(unit, Math.ulp(column.floatNearestZero())) : unit;
    }
    double units =
        Math.max(
                Math.abs(encoding.toDouble(values.min())),
                Math.abs(encoding.toDouble(values.max())))
            / unit;
    return units < Sums.EXACT_LIMIT && units * count < 0x1p62 ? new ExactSums(floats, unit) : null;
  }

  double get(int bucket) {
    return bucket < sums.length ? sums[bucket] * unit : 0;
  }

  /** Overwrites {@code stored}. */
  void addAll(Block rows, long[] stored) {
    sums = ArrayUtil.grow(sums, rows.bucketLimit());
    if (floats) {
      toUnits(stored, rows.count(), 1 / unit);
    }
    if (rows.soleBucket() >= 0) {
      sums[rows.soleBucket()] += total(stored, rows.count());
    } else {
      addEach(rows.buckets(), stored, rows.count(), sums);
    }
  }

  private static void toUnits(long[] stored, int count, double unitsInOne) {
    for (int i = 0; i < count; i++) {
      stored[i] = (long) (NumericUtils.sortableIntToFloat((int) stored[i]) * unitsInOne);
    }
  }

  private static long total(long[] values, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += values[i];
    }
    return sum;
  }

  private static void addEach(int[] buckets, long[] values, int count, long[] sums) {
    for (int i = 0; i < count; i++) {
      sums[buckets[i]] += values[i];
    }
  }
}
