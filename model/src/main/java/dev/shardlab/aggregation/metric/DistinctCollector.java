package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.segment.Effort;
import dev.shardlab.sketch.Distinct;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;

/** Counts the distinct values of each bucket. */
abstract class DistinctCollector implements Collector<Distinct> {
  final Values values;

  DistinctCollector(Values values) {
    this.values = values;
  }

  /** Adds each row's value to its bucket. */
  abstract void add(RowBlock rows, long[] rowValues);

  abstract Distinct result(int bucket);

  @Override
  public Effort.Unit rowUnit() {
    return Effort.Unit.SKETCHED;
  }

  @Override
  public void collect(RowBlock block) {
    add(values.read(block), values.longs());
  }

  @Override
  public List<Distinct> partials(int[] buckets) {

    return MetricUtil.each(buckets, this::result);
  }

  @Override
  public IntToDoubleFunction sortValues(List<String> path) {

    IntToDoubleFunction count = MetricUtil.remembered(bucket -> (double) result(bucket).count());
    return MetricUtil.select(path, Map.of(MetricUtil.VALUE, count));
  }
}
