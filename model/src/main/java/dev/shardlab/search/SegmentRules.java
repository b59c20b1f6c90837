package dev.shardlab.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.engine.SliceTraits;
import dev.shardlab.hits.sort.FaultySortSkipping;
import dev.shardlab.hits.sort.FieldSort;
import dev.shardlab.hits.sort.ScoreSort;
import dev.shardlab.hits.sort.ShardSort;
import dev.shardlab.hits.sort.SortValue;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.MatchSet;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.BoolPlan;
import dev.shardlab.query.plan.LuceneQueryPlan;
import dev.shardlab.query.plan.SingleTerm;
import dev.shardlab.query.term.ExistsQuery;
import dev.shardlab.segment.SegmentOrder;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which of a shard's segments an engine reads for a request, and how. */
record SegmentRules(SearchRequest request, ShardContext context) {
  /** Those that are left unread because of {@code search_after}. */
  IntPredicate skipped() {
    List<JsonNode> after = request.paging().searchAfter();
    FieldSort first = firstSort();
    if (first == null
        || after.isEmpty()
        || after.get(0).isNull()
        || request.trackTotalHits() != SearchRequest.UNTRACKED
        || !context.engine().has(HitsTraits.SEARCH_AFTER_SKIPS_SEGMENTS)) {
      return segment -> false;
    }
    SortValue value = new ShardSort(request.hits().sort(), context).firstValue(after);
    return segment -> first.precedes(segment, value, context);
  }

  /** The "can match" round leaves a shard out if every segment that has a value is skipped. */
  boolean skipShard() {
    FieldSort first = firstSort();
    int[] withValues =
        IntStream.range(0, context.reader().segmentCount())
            .filter(segment -> first != null && first.hasValues(segment, context))
            .toArray();
    return withValues.length > 0 && IntStream.of(withValues).allMatch(skipped());
  }

  /** As far as the options outside the aggregations decide it. */
  boolean allowSlices() {
    return context.engine().has(SliceTraits.PARALLEL_COLLECTION)
        ? request.paging().collapse() == null
            && request.hits().sort().keys().stream().allMatch(ScoreSort.class::isInstance)
        : request.selection().terminateAfter() == 0 && !sortsByTimestamp();
  }

  boolean readOldestFirst() {
    return sortsByTimestamp()
        && !request.hits().sort().keys().get(0).descending()
        && context.engine().has(SliceTraits.OLDEST_FIRST_FOR_ASCENDING_SORT)
        && SegmentOrder.of(context.reader().mapping()) == SegmentOrder.NEWEST_FIRST;
  }

  /** Takes each segment's hits in turn, and leaves those that the engine's sort gets to see. */
  UnaryOperator<MatchSet> seenBySort(ShardSort sort, int size, long @Nullable [] cursor) {
    FieldSort first = firstSort();
    if (first == null || !FaultySortSkipping.affects(first, context) || !letsSortSkip()) {
      return UnaryOperator.identity();
    }
    boolean laterPage = request.paging().scroll() != null && !request.paging().scroll().isEmpty();
    int threshold =
        laterPage || request.trackTotalHits() == SearchRequest.UNTRACKED || knowsTotal()
            ? 1
            : request.trackTotalHits();
    return new FaultySortSkipping(context, sort, first, size, cursor, threshold)::seen;
  }

  /** Not if anything else needs every match, nor in Lucene's loop for a disjunction. */
  private boolean letsSortSkip() {
    Selection selection = request.selection();
    return !request.exact()
        && request.aggregations().isEmpty()
        && request.paging().collapse() == null
        && !request.hits().trackScores()
        && selection.postFilter() == null
        && selection.minScore() == null
        && selection.terminateAfter() == 0
        && !(context.queries().plan(selection.query()) instanceof BoolPlan bool
            && bool.must().isEmpty()
            && bool.filter().isEmpty()
            && bool.should().size() > 1);
  }

  /** Whether the index's statistics give the number of hits. */
  private boolean knowsTotal() {
    Query query = request.selection().query();
    boolean flat = context.reader().mapping().nestedPaths().isEmpty();
    boolean whole = context.reader().snapshot().deletedCount() == 0;
    Plan plan = context.queries().plan(query).unscored();
    if (plan instanceof SingleTerm
        || (plan instanceof LuceneQueryPlan postings
            && postings.query() instanceof org.apache.lucene.search.TermQuery)) {
      return whole;
    }
    return flat && (query instanceof MatchAll || (whole && query instanceof ExistsQuery));
  }

  private boolean sortsByTimestamp() {
    FieldSort first = firstSort();
    return first != null && first.field().equals(SegmentOrder.TIMESTAMP);
  }

  private @Nullable FieldSort firstSort() {
    return request.hits().sort().keys().get(0) instanceof FieldSort first ? first : null;
  }
}
