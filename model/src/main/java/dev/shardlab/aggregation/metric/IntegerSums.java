package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.metric.SummaryMetric.Part;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Encoding;
import dev.shardlab.fielddata.BlockSummaries;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.query.ShardContext;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/**
 * {@link Shortcut#INTEGER_SUMS}: for integers, and for floats that are all multiples of one power
 * of two, Kahan's method gives the exact sum, rounded once. Adding whole units therefore gives the
 * engines' digits, without their chain of dependent additions.
 */
final class IntegerSums extends SummaryCollector {
  private final boolean floats;
  private final float unit;

  /** No value is further from zero, in units. */
  private final double largest;

  private long[] units = {};

  private IntegerSums(SummaryMetric metric, Values values, float unit, double largest) {
    super(metric.parts(), metric.statistics(), values);
    this.floats = values.encoding().equals(Encoding.FLOAT);
    this.unit = unit;
    this.largest = largest;
  }

  /** Null if the values are of another kind, or their sum could overflow. */
  static @Nullable IntegerSums of(SummaryMetric metric, Values values, ShardContext shard) {
    Encoding encoding = values.encoding();
    boolean floats = encoding.equals(Encoding.FLOAT);
    if (!metric.parts().contains(Part.SUM) || !(floats || encoding.equals(Encoding.LONG))) {
      return null;
    }
    float unit = floats ? Float.MAX_VALUE : 1;
    long count = 0;
    double magnitude = floats ? 0 : Double.POSITIVE_INFINITY;
    for (int segment = 0; segment < shard.reader().segmentCount(); segment++) {
      FieldData data = values.fieldData(segment);
      BlockSummaries blocks =
          data != null && floats ? data.blocks(Shortcut.INTEGER_SUMS, true) : null;
      if (data == null || (floats && blocks == null)) {
        return null;
      }
      count += data.column().valueCount();
      if (blocks != null) {
        magnitude += blocks.magnitude();
        unit = Math.min(unit, blocks.unit());
      }
    }
    double largest =
        Math.max(
                Math.abs(encoding.toDouble(values.min())),
                Math.abs(encoding.toDouble(values.max())))
            / unit;
    // The second bound serves skewed floats, and leaves room for documents that count many times.
    boolean fits = largest * count < 0x1p62 || magnitude / unit < 0x1p58;
    return largest < Sums.EXACT_LIMIT && fits && shard.shortcuts().take(Shortcut.INTEGER_SUMS, true)
        ? new IntegerSums(metric, values, unit, largest)
        : null;
  }

  @Override
  double sum(int bucket) {
    return bucket < units.length ? units[bucket] * (double) unit : 0;
  }

  @Override
  void addSums(RowBlock rows) {
    units = ArrayUtil.grow(units, rows.bucketLimit());
    long[] stored = values.longs();
    int count = rows.count();
    double unitsInOne = 1.0 / unit;
    if (rows.soleBucket() >= 0) {
      units[rows.soleBucket()] +=
          floats ? totalUnits(stored, count, unitsInOne) : total(stored, count);
      return;
    }
    int[] buckets = rows.buckets();
    long[] sums = units;
    for (int i = 0; i < count; i++) {
      sums[buckets[i]] += floats ? BlockSummaries.inUnits(stored[i], unitsInOne) : stored[i];
    }
  }

  @Override
  void addSquares(RowBlock rows) {
    if (floats
        || rows.soleBucket() < 0
        || !addSquares(rows, rows.count(), totalOfSquares(values.longs(), rows.count()))) {
      super.addSquares(rows);
    }
  }

  /** Adds a whole block's sums, or returns false if the digits could then differ. */
  boolean add(RowBlock block, BlockSummaries.Totals totals) {
    if (parts.contains(Part.SQUARES)
        && (floats || !addSquares(block, totals.count(), totals.squares()))) {
      return false;
    }
    units = ArrayUtil.grow(units, block.bucketLimit());
    units[block.soleBucket()] += totals.sum() * (long) (totals.unit() / unit);
    return true;
  }

  /** Kahan's method adds whole numbers exactly, so an exact total gives the same digits. */
  private boolean addSquares(RowBlock rows, int count, long total) {
    boolean exact =
        largest * largest * count < (double) Long.MAX_VALUE && (double) total < Sums.EXACT_LIMIT;
    if (exact) {
      squares.addTotal(rows, (double) total);
    }
    return exact;
  }

  private static long total(long[] numbers, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      total += numbers[i];
    }
    return total;
  }

  private static long totalOfSquares(long[] numbers, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      total += numbers[i] * numbers[i];
    }
    return total;
  }

  private static long totalUnits(long[] floats, int count, double unitsInOne) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      total += BlockSummaries.inUnits(floats[i], unitsInOne);
    }
    return total;
  }
}
