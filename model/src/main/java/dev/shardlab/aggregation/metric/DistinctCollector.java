package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.segment.Effort;
import dev.shardlab.sketch.Distinct;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;

/** Feeds values to a counter of different ones. */
final class DistinctCollector implements Collector<Distinct> {
  /** Counts different values by bucket. */
  interface Counter {

    void add(RowBlock rows, long[] values);

    Distinct result(int bucket);
  }

  private final Values values;
  private final Counter counter;

  DistinctCollector(Values values, Counter counter) {
    this.values = values;
    this.counter = counter;
  }

  @Override
  public Effort.Unit rowUnit() {
    return Effort.Unit.SKETCHED;
  }

  @Override
  public void collect(RowBlock block) {
    RowBlock rows = values.read(block);
    counter.add(rows, values.longs());
  }

  @Override
  public List<Distinct> partials(int[] buckets) {

    return MetricUtil.each(buckets, counter::result);
  }

  @Override
  public IntToDoubleFunction sortValues(List<String> path) {

    IntToDoubleFunction count =
        MetricUtil.remembered(bucket -> (double) counter.result(bucket).count());
    return MetricUtil.select(path, Map.of(MetricUtil.VALUE, count));
  }
}
