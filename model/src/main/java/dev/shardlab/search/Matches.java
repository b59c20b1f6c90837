package dev.shardlab.search;

import dev.shardlab.fielddata.DocSet;
import dev.shardlab.query.DocSets;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.MatchSet;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The live top-level documents that a search selects in each segment. */
final class Matches {
  private final ShardContext context;
  private final List<MatchSet> aggregated = new ArrayList<>();
  private final List<MatchSet> hits = new ArrayList<>();
  private long total;
  private boolean terminatedEarly;

  /** With {@code scored}, the matches come from the scores, and so not from the query cache. */
  Matches(Selection selection, ShardContext context, boolean scored, IntPredicate skipped) {
    this.context = context;
    Snapshot shard = context.reader().snapshot();
    Query postFilter = selection.postFilter();
    selection.queries().forEach(context.queries()::plan);
    for (int segment = 0; segment < shard.segments().size(); segment++) {
      MatchSet matches =
          within(
              segment,
              skipped.test(segment)
                  ? DocSet.of(shard.segments().get(segment).docCount())
                  : matching(selection, segment, scored),
              context.queries().visible(segment));
      aggregated.add(matches);
      hits.add(
          postFilter == null
              ? matches
              : within(matches, context.queries().filter(postFilter, segment)));
      if (selection.terminateAfter() > 0
          && (terminatedEarly || total + hits(segment).count() > selection.terminateAfter())) {
        stopAfter(segment, selection.terminateAfter() - total);
      }
      total += hits(segment).count();
    }
  }

  /** Before {@code post_filter}. */
  List<MatchSet> aggregated() {
    return aggregated;
  }

  MatchSet hits(int segment) {
    return hits.get(segment);
  }

  /** {@link #hits} as a set in every case. */
  FixedBitSet hitSet(int segment) {
    return Objects.requireNonNullElseGet(
        hits(segment).docs(), () -> MatchAllOrNone.ALL.docs(context, segment));
  }

  long total() {
    return total;
  }

  boolean terminatedEarly() {
    return terminatedEarly;
  }

  private @Nullable DocSet matching(Selection selection, int segment, boolean scored) {
    Float minScore = selection.minScore();
    if (minScore != null) {
      return DocSet.of(context.queries().scored(segment).atLeast(minScore));
    }
    if (context.queries().plan(selection.query()).unscored() == MatchAllOrNone.ALL) {
      return null;
    }
    return scored
        ? DocSet.of(context.queries().scored(segment).docs())
        : context.queries().matching(segment);
  }

  /**
   * Collection stops at the first hit past {@code terminate_after}, so aggregations see the
   * documents before that hit.
   */
  private void stopAfter(int segment, long count) {
    FixedBitSet docs = hitSet(segment);
    FixedBitSet collected = new FixedBitSet(docs.length());
    if (!terminatedEarly) {
      collected.set(0, DocSets.toArray(docs)[(int) count]);
    }
    terminatedEarly = true;
    aggregated.set(segment, within(aggregated.get(segment), collected));
    hits.set(segment, within(hits(segment), collected));
  }

  private MatchSet within(MatchSet matches, FixedBitSet filter) {
    return within(matches.segment(), matches.set(), filter);
  }

  private MatchSet within(int segment, @Nullable DocSet docs, @Nullable FixedBitSet filter) {
    Snapshot shard = context.reader().snapshot();
    return docs == null
        ? MatchSet.of(shard, segment, filter)
        : MatchSet.of(shard, segment, docs.within(filter));
  }
}
