package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Counts;
import dev.shardlab.aggregation.metric.SummaryMetric.Part;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.query.ShardContext;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongSupplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Collects the parts of a {@link Summary} that a metric needs, each in a loop of its own. */
final class SummaryCollector implements Collector<Summary> {

  private final SummaryMetric metric;
  private final Set<Part> parts;
  private final Values values;
  private final ShardContext shard;
  private final Counts counts = new Counts();
  private final Sums sums = new Sums();
  private final @Nullable ExactSums exactSums;
  private final Sums squares = new Sums();
  private final Extremes extremes;

  /** No value is further from zero. Infinite unless the values are whole numbers. */
  private final double magnitude;

  /** The segment whose column gave its extremes, so that its blocks need not. */
  private int segmentWithExtremes = -1;

  private int stretchedSegment = -1;
  private @Nullable Stretches stretches;

  SummaryCollector(SummaryMetric metric, Values values, ShardContext shard) {
    this.shard = shard;
    this.metric = metric;
    this.values = values;
    parts = EnumSet.copyOf(metric.parts());
    exactSums =
        parts.contains(Part.SUM) ? ExactSums.of(values, shard.snapshot().segments().size()) : null;
    extremes = new Extremes(values.encoding()::toDouble);
    magnitude =
        values.encoding().equals(Encoding.LONG)
            ? Math.max(Math.abs((double) values.min()), Math.abs((double) values.max()))
            : Double.POSITIVE_INFINITY;
  }

  @Override
  public boolean collectSegment(int segment) {
    Column column = values.column(segment);
    if (column == null) {
      return false;
    }
    if (parts.contains(Part.EXTREMES) && column.valueCount() > 0) {
      extremes.add(0, column.min());
      extremes.add(0, column.max());
      segmentWithExtremes = segment;
    }
    if (parts.contains(Part.SUM)) {
      return false;
    }
    counts.add(0, parts.contains(Part.COUNT) ? column.valueCount() : 0);
    return true;
  }

  @Override
  public void collect(Block block) {
    if (block.isStretch() && addStretch(block)) {
      return;
    }
    Block rows = values.read(block);

    if (parts.contains(Part.EXTREMES) && block.segment() != segmentWithExtremes) {
      extremes.addAll(rows, values.longs());
    }
    if (parts.contains(Part.COUNT)) {
      counts.add(rows);
    }
    if (parts.contains(Part.SQUARES)) {
      addSquares(rows);
    }
    if (exactSums != null) {
      exactSums.addAll(rows, values.longs());
    } else if (parts.contains(Part.SUM)) {
      sums.addAll(rows, values.doubles(rows));
    }
  }

  @Override
  public List<Summary> partials(int[] buckets) {
    return Metrics.each(buckets, this::summary);
  }

  @Override
  public IntToDoubleFunction sortValues(List<String> path) {
    ToDoubleFunction<Summary> statistic = Metrics.select(path, metric.statistics());
    // A summary for each of a million buckets would cost more than their sums did.
    return metric instanceof Sum ? this::sum : bucket -> statistic.applyAsDouble(summary(bucket));
  }

  private double sum(int bucket) {
    return exactSums != null ? exactSums.get(bucket) : sums.get(bucket);
  }

  private Summary summary(int bucket) {
    return new Summary(
        counts.get(bucket),
        sum(bucket),
        extremes.min(bucket),
        extremes.max(bucket),
        squares.get(bucket),
        values.format());
  }

  /** Takes the block's totals from its column, unless the digits could then differ. */
  private boolean addStretch(Block block) {
    if (parts.contains(Part.SUM) && exactSums == null) {
      return false;
    }
    if (stretchedSegment != block.segment()) {
      stretchedSegment = block.segment();
      stretches =
          Stretches.of(
              shard.segment(stretchedSegment), values.column(stretchedSegment), values.encoding());
    }
    if (stretches == null) {
      return false;
    }
    Stretches.Totals totals = stretches.totals(block);
    if (parts.contains(Part.SQUARES) && !addWholeSquares(block, totals.count(), totals::squares)) {
      return false;
    }
    if (parts.contains(Part.EXTREMES) && totals.count() > 0) {
      extremes.reserve(block.bucketLimit());
      extremes.add(block.soleBucket(), totals.min());
      extremes.add(block.soleBucket(), totals.max());
    }
    if (parts.contains(Part.COUNT)) {
      counts.add(block.soleBucket(), totals.count());
    }
    if (exactSums != null) {
      exactSums.addTotal(block, totals.sum(), stretches.unit());
    }
    return true;
  }

  private void addSquares(Block rows) {
    int count = rows.count();
    if (rows.soleBucket() < 0
        || !addWholeSquares(rows, count, () -> Stretches.squares(values.longs(), count))) {
      double[] doubles = values.doubles(rows);
      for (int i = 0; i < count; i++) {
        doubles[i] *= doubles[i];
      }
      squares.addAll(rows, doubles);
    }
  }

  /** Compensation adds whole numbers exactly, so an exact total gives the same digits. */
  private boolean addWholeSquares(Block rows, int count, LongSupplier sumOfSquares) {
    if (!(magnitude * magnitude * count < (double) Long.MAX_VALUE)) {
      return false;
    }
    double total = (double) sumOfSquares.getAsLong();
    if (total < Sums.EXACT_LIMIT) {
      squares.addTotal(rows, total);
    }
    return total < Sums.EXACT_LIMIT;
  }
}
