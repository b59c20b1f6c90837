package dev.shardlab.aggregation;

import java.util.List;
import java.util.function.IntToDoubleFunction;

/** A collector that is given no documents: see {@link Aggregation#stopsParent}. */
record StoppedCollector<P>(Collector<P> inner) implements Collector<P> {
  @Override
  public void collect(RowBlock block) {}

  @Override
  public List<P> partials(int[] buckets) {
    return inner.partials(buckets);
  }

  @Override
  public IntToDoubleFunction sortValues(List<String> path) {
    return inner.sortValues(path);
  }
}
