package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Counts;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.metric.SummaryMetric.Part;
import dev.shardlab.aggregation.values.Values;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Collects the parts of a {@link Summary} that a metric needs, each in a loop of its own. */
public sealed class SummaryCollector implements Collector<Summary> permits IntegerSums {
  final Set<Part> parts;
  final Values values;
  final Counts counts = new Counts();
  final Extremes extremes;
  final Sums squares = new Sums();
  private final Sums sums = new Sums();
  private final Map<String, ToDoubleFunction<Summary>> statistics;
  private @Nullable Deviations[] deviations = {};

  SummaryCollector(
      Set<Part> parts, Map<String, ToDoubleFunction<Summary>> statistics, Values values) {
    this.parts = EnumSet.copyOf(parts);
    this.statistics = statistics;
    this.values = values;
    this.extremes = new Extremes(values.encoding()::toDouble);
  }

  /** Finds only each bucket's least and greatest value. */
  public static Collector<Summary> ofExtremes(Values values) {
    return new BlockTotals(new SummaryCollector(Set.of(Part.EXTREMES), Map.of(), values));
  }

  @Override
  public void collect(RowBlock block) {
    RowBlock rows = values.read(block);
    if (parts.contains(Part.EXTREMES)) {
      extremes.addAll(rows, values.longs());
    }
    if (parts.contains(Part.COUNT)) {
      counts.add(rows);
    }
    if (parts.contains(Part.SQUARES)) {
      addSquares(rows);
    }
    if (parts.contains(Part.DEVIATIONS)) {
      addDeviations(rows);
    }
    if (parts.contains(Part.SUM)) {
      addSums(rows);
    }
  }

  @Override
  public List<Summary> partials(int[] buckets) {
    return MetricUtil.each(buckets, this::summary);
  }

  @Override
  public IntToDoubleFunction sortValues(List<String> path) {
    ToDoubleFunction<Summary> statistic = MetricUtil.select(path, statistics);
    // A summary for each of a million buckets would cost more than their sums did.
    return parts.equals(Set.of(Part.SUM))
        ? this::sum
        : bucket -> statistic.applyAsDouble(summary(bucket));
  }

  void addSums(RowBlock rows) {
    sums.addAll(rows, values.doubles(rows));
  }

  void addSquares(RowBlock rows) {
    double[] doubles = values.doubles(rows);
    for (int i = 0; i < rows.count(); i++) {
      doubles[i] *= doubles[i];
    }
    squares.addAll(rows, doubles);
  }

  double sum(int bucket) {
    return sums.get(bucket);
  }

  private void addDeviations(RowBlock rows) {
    double[] doubles = values.doubles(rows);
    int[] buckets = rows.buckets();
    if (deviations.length < rows.bucketLimit()) {
      deviations = Arrays.copyOf(deviations, 2 * rows.bucketLimit());
    }
    for (int i = 0; i < rows.count(); i++) {
      deviations[buckets[i]] = Deviations.merge(deviations[buckets[i]], Deviations.of(doubles[i]));
    }
  }

  private Summary summary(int bucket) {
    return new Summary(
        counts.get(bucket),
        sum(bucket),
        extremes.min(bucket),
        extremes.max(bucket),
        squares.get(bucket),
        bucket < deviations.length ? deviations[bucket] : null,
        values.format());
  }
}
