package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.BucketOrder;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.TopNumbers;
import dev.shardlab.column.Column;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Effort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A shortcut for the most frequent terms of a shard that is one segment and matches whole: one pass
 * over the column's own counts, with no table of buckets. Anything else goes to {@code general}.
 */
final class LoneSegmentTerms implements Collector<Terms.Partial> {
  private final Collector<Terms.Partial> general;
  private final TermCounts counts;
  private final ShardContext shard;
  private final TermLimits.Keep keep;
  private Terms.@Nullable Partial whole;

  private LoneSegmentTerms(
      Collector<Terms.Partial> general,
      TermCounts counts,
      ShardContext shard,
      TermLimits.Keep keep) {
    this.general = general;
    this.counts = counts;
    this.shard = shard;
    this.keep = keep;
  }

  static Collector<Terms.Partial> around(
      Collector<Terms.Partial> general, TermCounts counts, Terms request, ShardContext shard) {
    boolean suits =
        shard.snapshot().segments().size() == 1
            && !shard.exact()
            && request.order().equals(BucketOrder.COUNT_DESCENDING)
            && request.limits().minDocCount() > 0;
    return suits
        ? new LoneSegmentTerms(general, counts, shard, request.limits().onShard(shard))
        : general;
  }

  @Override
  public void collect(Block block) {
    general.collect(block);
  }

  @Override
  public boolean collectSegment(int segment) {
    Column column = counts.columnThatDecides(segment);
    int[] docCounts = column == null ? null : column.docCounts();
    if (column == null || docCounts == null) {
      return general.collectSegment(segment);
    }
    whole = mostFrequent(docCounts, column.min());
    return true;
  }

  @Override
  public Effort.Unit wholeSegmentUnit(int segment) {
    return general.wholeSegmentUnit(segment);
  }

  @Override
  public List<Terms.Partial> partials(int[] owners) {
    return whole == null ? general.partials(owners) : List.of(whole);
  }

  private Terms.Partial mostFrequent(int[] docCounts, long min) {
    TopNumbers top =
        new TopNumbers(
            Math.min(keep.size(), docCounts.length),
            (a, b) ->
                docCounts[a] != docCounts[b]
                    ? Integer.compare(docCounts[b], docCounts[a])
                    : Integer.compare(a, b));
    long floor = Math.max(1, keep.minDocCount());
    long otherDocs = 0;
    int filled = 0;
    for (int offset = 0; offset < docCounts.length; offset++) {
      otherDocs += docCounts[offset];
      filled += -docCounts[offset] >>> 31;
      if (docCounts[offset] >= floor) {
        top.offer(offset);
        floor = top.isFull() ? docCounts[top.worst()] + 1L : floor; // A later term loses a tie.
      }
    }
    int[] best = top.bestFirst();
    Arrays.sort(best);
    List<Term> terms = new ArrayList<>(best.length);
    for (int offset : best) {
      terms.add(new Term(counts.keyOf(min + offset), docCounts[offset], 0, List.of(Partials.NONE)));
      otherDocs -= docCounts[offset];
    }
    shard.effort().add(Effort.Unit.BUCKETS, filled);
    shard.effort().add(Effort.Unit.RETURNED, best.length);
    return new Terms.Partial(counts.style(), terms, otherDocs, 0, false);
  }
}
