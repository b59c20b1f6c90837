package dev.shardlab.search;

import dev.shardlab.query.DocBits;
import dev.shardlab.query.DocSets;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.Uniform;
import java.util.Objects;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The live top-level documents that a search selects in each segment. Null stands for all. */
final class Matches {
  private final ShardContext context;
  private final @Nullable FixedBitSet[] aggregated;
  private final @Nullable FixedBitSet[] hits;
  private final int[] counts;
  private long total;
  private boolean terminatedEarly;

  /** With {@code scored}, the matches come from the scores, and so not from the query cache. */
  Matches(Selection selection, ShardContext context, boolean scored) {
    this.context = context;
    this.aggregated = new FixedBitSet[context.snapshot().segments().size()];
    this.hits = new FixedBitSet[aggregated.length];
    this.counts = new int[aggregated.length];
    Query postFilter = selection.postFilter();
    selection.queries().forEach(context::plan);
    for (int segment = 0; segment < aggregated.length; segment++) {
      aggregated[segment] =
          DocSets.both(matching(selection, segment, scored), context.visible(segment));
      hits[segment] =
          DocSets.both(
              aggregated[segment], postFilter == null ? null : context.filter(postFilter, segment));
      FixedBitSet docs = hits[segment];
      long count = docs == null ? context.segment(segment).docCount() : DocBits.count(docs);
      if (selection.terminateAfter() > 0
          && (terminatedEarly || total + count > selection.terminateAfter())) {
        count = selection.terminateAfter() - total;
        stopAfter(segment, count);
      }
      counts[segment] = (int) count;
      total += count;
    }
  }

  /** Before {@code post_filter}. */
  @Nullable FixedBitSet aggregated(int segment) {
    return aggregated[segment];
  }

  @Nullable FixedBitSet hits(int segment) {
    return hits[segment];
  }

  /** {@link #hits} as a set in every case. */
  FixedBitSet hitSet(int segment) {
    return Objects.requireNonNullElseGet(hits[segment], () -> Uniform.ALL.docs(context, segment));
  }

  /** How many {@link #hits} a segment has. */
  int count(int segment) {
    return counts[segment];
  }

  long total() {
    return total;
  }

  boolean terminatedEarly() {
    return terminatedEarly;
  }

  private @Nullable FixedBitSet matching(Selection selection, int segment, boolean scored) {
    Float minScore = selection.minScore();
    if (minScore != null) {
      return context.scored(segment).atLeast(minScore);
    }
    if (context.plan(selection.query()).unscored() == Uniform.ALL) {
      return null;
    }
    return scored ? context.scored(segment).docs() : context.matching(segment);
  }

  /** Collection stops at the first hit too many, so aggregations see the documents before it. */
  private void stopAfter(int segment, long count) {
    FixedBitSet docs = hitSet(segment);
    FixedBitSet collected = new FixedBitSet(docs.length());
    if (!terminatedEarly) {
      collected.set(0, DocSets.toArray(docs)[(int) count]);
    }
    terminatedEarly = true;
    aggregated[segment] = DocSets.both(aggregated[segment], collected);
    hits[segment] = DocSets.both(docs, collected);
  }
}
