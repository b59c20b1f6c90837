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
  private final float unit;
  private long[] sums = {};

  private ExactSums(boolean floats, float unit) {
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
    float unit = Float.MAX_VALUE;
    long count = 0;
    double magnitudes = floats ? 0 : Double.POSITIVE_INFINITY;
    for (int segment = 0; segment < segments; segment++) {
      Column column = values.column(segment);
      if (column == null) {
        return null;
      }
      count += column.valueCount();
      magnitudes += floats ? column.floatMagnitudes().sum() : 0;
      unit = Math.min(unit, unit(column, encoding));
    }
    double units =
        Math.max(
                Math.abs(encoding.toDouble(values.min())),
                Math.abs(encoding.toDouble(values.max())))
            / unit;
    // The second bound serves skewed floats, and leaves room for documents that count many times.
    boolean fits = units * count < 0x1p62 || magnitudes / unit < 0x1p58;
    return units < Sums.EXACT_LIMIT && fits ? new ExactSums(floats, unit) : null;
  }

  double get(int bucket) {
    return bucket < sums.length ? sums[bucket] * (double) unit : 0;
  }

  void addAll(Block rows, long[] stored) {
    sums = ArrayUtil.grow(sums, rows.bucketLimit());
    if (rows.soleBucket() >= 0) {
      sums[rows.soleBucket()] += total(stored, rows.count(), floats, unit);
    } else if (floats) {
      addFloats(rows.buckets(), stored, rows.count(), 1.0 / unit, sums);
    } else {
      addLongs(rows.buckets(), stored, rows.count(), sums);
    }
  }

  /** Adds the total of rows that share a bucket, given in a unit that is no finer. */
  void addTotal(Block rows, long total, float itsUnit) {
    sums = ArrayUtil.grow(sums, rows.bucketLimit());
    sums[rows.soleBucket()] += total * (long) (itsUnit / unit);
  }

  /** The power of two that a column's floats or longs are all multiples of. */
  static float unit(Column column, Encoding encoding) {
    return encoding.equals(Encoding.FLOAT) ? Math.ulp(column.floatMagnitudes().least()) : 1;
  }

  static long total(long[] stored, int count, boolean floats, float unit) {
    long sum = 0;
    if (floats) {
      double unitsInOne = 1.0 / unit;
      for (int i = 0; i < count; i++) {
        sum += units(stored[i], unitsInOne);
      }
    } else {
      for (int i = 0; i < count; i++) {
        sum += stored[i];
      }
    }
    return sum;
  }

  private static void addFloats(
      int[] buckets, long[] stored, int count, double unitsInOne, long[] sums) {
    for (int i = 0; i < count; i++) {
      sums[buckets[i]] += units(stored[i], unitsInOne);
    }
  }

  private static void addLongs(int[] buckets, long[] values, int count, long[] sums) {
    for (int i = 0; i < count; i++) {
      sums[buckets[i]] += values[i];
    }
  }

  private static long units(long stored, double unitsInOne) {
    return (long) (NumericUtils.sortableIntToFloat((int) stored) * unitsInOne);
  }
}
