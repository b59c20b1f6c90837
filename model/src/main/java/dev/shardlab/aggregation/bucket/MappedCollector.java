package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.query.MatchSet;
import java.util.List;
import java.util.function.Function;

/** Another collector with each of its partials changed. */
record MappedCollector<A, B>(Collector<A> inner, Function<A, B> change) implements Collector<B> {
  @Override
  public void collect(RowBlock block) {
    inner.collect(block);
  }

  @Override
  public boolean collectSegment(MatchSet matches) {
    return inner.collectSegment(matches);
  }

  @Override
  public List<B> partials(int[] owners) {
    return inner.partials(owners).stream().map(change).toList();
  }
}
