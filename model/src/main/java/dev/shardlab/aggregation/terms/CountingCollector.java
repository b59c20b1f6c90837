package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.segment.Effort;
import java.util.List;
import java.util.function.Function;
import org.apache.lucene.util.FixedBitSet;

/** Counts every term, and leaves the choice among them to {@code cut}. */
record CountingCollector<P>(TermCounts counts, Function<int[], List<P>> cut)
    implements Collector<P> {
  @Override
  public void collect(Block block) {
    counts.collect(block);
  }

  @Override
  public Effort.Unit wholeSegmentUnit(int segment) {
    return counts.wholeSegmentUnit(segment);
  }

  @Override
  public boolean collectSegment(int segment) {
    return counts.collectSegment(segment);
  }

  @Override
  public boolean collectMost(int segment, FixedBitSet docs) {
    return counts.collectMost(segment, docs);
  }

  @Override
  public List<P> partials(int[] owners) {
    return cut.apply(owners);
  }
}
