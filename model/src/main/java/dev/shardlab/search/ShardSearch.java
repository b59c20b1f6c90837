package dev.shardlab.search;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.ShardAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.hits.Hit;
import dev.shardlab.hits.HitFetcher;
import dev.shardlab.hits.Hits;
import dev.shardlab.hits.HitsRequest;
import dev.shardlab.hits.explain.PlanExplainer;
import dev.shardlab.hits.explain.ScoreExplainer;
import dev.shardlab.hits.rescore.Rescore;
import dev.shardlab.hits.sort.FieldSort;
import dev.shardlab.hits.sort.HitRanker;
import dev.shardlab.hits.sort.RankedDoc;
import dev.shardlab.hits.sort.ScoreSort;
import dev.shardlab.hits.sort.ShardSort;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.memory.DeadlineExceeded;
import dev.shardlab.query.FilterReport;
import dev.shardlab.query.IndexLimits;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.MatchNone;
import dev.shardlab.query.MatchSet;
import dev.shardlab.query.MissReason;
import dev.shardlab.query.Query;
import dev.shardlab.query.ScoreStatistics;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.compound.BoolQuery;
import dev.shardlab.query.term.TermQuery;
import dev.shardlab.segment.Effort;
import dev.shardlab.segment.Snapshot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.search.Explanation;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** A shard's part in a search: pure functions of a request and a snapshot. */
public final class ShardSearch {
  /**
   * A result, and what the two caches need to know of how it came about.
   *
   * @param uncacheable null if the request cache may keep the result
   */
  public record Outcome(
      ShardResult result, @Nullable MissReason uncacheable, FilterReport filters, Effort effort) {
    /** This search as if it had timed out: it has no result, and leaves nothing in the caches. */
    public Outcome cutShort() {
      return new Outcome(
          timedOut(result.shard()),
          MissReason.TIMED_OUT,
          new FilterReport(filters.used(), filters.hits(), filters.misses(), Map.of()),
          effort);
    }
  }

  private ShardSearch() {}

  /** The request cache's key: the request without the date ranges that decide nothing here. */
  public static SearchRequest rewrite(
      SearchRequest asked, Snapshot snapshot, Engine engine, long nowMillis) {
    SearchRequest request = asked.boostedFor(snapshot.index());
    if (request.selection().takesAll()) {
      return request;
    }
    try {
      ShardContext context =
          new ShardContext(
              snapshot.withRuntimeFields(request.selection().runtimeFields()),
              SearchEnvironment.of(engine, nowMillis, 0),
              new MatchAll(),
              false);
      return request.with(request.selection().rewrite(context));
    } catch (EngineException e) {
      return request; // The search itself will refuse it, as a failure of this shard.
    }
  }

  /** The engines' "can match" round: false if the shard is left out of the search. */
  public static boolean canMatch(
      SearchRequest request, Snapshot snapshot, Engine engine, long nowMillis) {
    if (engine.has(HitsTraits.UNMAPPED_SORT_PREVENTS_SKIP)
        && request.hits().sort().keys().get(0) instanceof FieldSort first
        && first.unmappedType() == null
        && snapshot.mapping().field(first.field()) == null) {
      return true;
    }
    Selection rewritten = rewrite(request, snapshot, engine, nowMillis).selection();
    return !(rewritten.query() instanceof MatchNone || rewritten.aliasFilter() instanceof MatchNone)
        && (request.paging().searchAfter().isEmpty()
            || !new SegmentRules(
                    request, context(request, snapshot, SearchEnvironment.of(engine, nowMillis, 0)))
                .skipShard());
  }

  /** Counts, ranks and aggregates. */
  public static Outcome query(
      SearchRequest request, Snapshot snapshot, SearchEnvironment environment) {
    SearchRequest rewritten =
        rewrite(request, snapshot, environment.engine(), environment.nowMillis());
    ShardContext context = context(rewritten, snapshot, environment);
    ShardResult result;
    try {
      result = collect(rewritten, context);
    } catch (DeadlineExceeded e) {
      context.forbidCaching(MissReason.TIMED_OUT);
      result = timedOut(Paging.ShardName.of(snapshot));
    }
    return new Outcome(
        result, context.uncacheable(), context.queries().filterReport(), context.effort());
  }

  /** Shows documents that {@link #query} ranked on this same snapshot. */
  public static List<Hit> fetch(
      SearchRequest request,
      Snapshot snapshot,
      SearchEnvironment environment,
      List<RankedDoc> winners) {
    SearchRequest rewritten =
        rewrite(request, snapshot, environment.engine(), environment.nowMillis());
    ShardContext context = context(rewritten, snapshot, environment);
    rewritten
        .selection()
        .queries()
        .forEach(context.queries()::plan); // Planning finds the named queries.
    HitsRequest hits = request.hits();
    Collapse collapse = request.paging().collapse();
    HitFetcher fetcher =
        new HitFetcher(
            collapse == null ? hits : hits.with(hits.projection().plusDocValues(collapse.field())),
            context,
            hits.showsScores());
    if (hits.projection().explain()) {
      fetcher.explainWith(explainer(rewritten, context));
    }
    List<Hit> fetched = winners.stream().map(fetcher::fetch).toList();
    if (collapse != null
        && hits.sort().keys().size() == 1
        && hits.sort().keys().get(0) instanceof ScoreSort) {
      fetched.forEach(hit -> hit.json().remove("sort"));
    }
    return fetched;
  }

  /** The first round of {@code dfs_query_then_fetch}: the counts that this shard's scores need. */
  public static Map<ScoreStatistics.Counted, ScoreStatistics.Frequencies> statistics(
      SearchRequest request, Snapshot snapshot, SearchEnvironment environment) {
    ShardContext context = context(request, snapshot, environment);
    Map<ScoreStatistics.Counted, ScoreStatistics.Frequencies> asked = new LinkedHashMap<>();
    context.statistics().noteInto(asked);
    // Scoring any one segment asks for all the counts, and the last is usually the smallest.
    int last = snapshot.segments().size() - 1;
    if (last >= 0) {
      FixedBitSet none = MatchAllOrNone.NONE.docs(context, last);
      Stream.concat(Stream.of(request.selection().query()), request.scoring().queries())
          .forEach(
              query -> context.queries().scoredAmong(context.queries().plan(query), last, 1, none));
    }
    return asked;
  }

  /** The answer of {@code _explain}, which is empty if the shard has no such document. */
  public static ObjectNode explain(
      SearchRequest request, String id, Snapshot snapshot, SearchEnvironment environment) {
    ShardContext context = context(request, snapshot, environment);
    Query filter = request.selection().aliasFilter();
    Query query = request.selection().query();
    ScoreExplainer explainer =
        new PlanExplainer(context, filter == null ? query : BoolQuery.filtered(query, filter));
    List<FixedBitSet> found =
        matches(new TermQuery(MetaFields.ID, id, false), snapshot, environment);
    for (int segment = 0; segment < found.size(); segment++) {
      if (!found.get(segment).scanIsEmpty()) {
        Explanation explanation = explainer.explain(segment, found.get(segment).nextSetBit(0));
        return Json.object()
            .put("matched", explanation.isMatch())
            .set("explanation", ScoreExplainer.toJson(explanation));
      }
    }
    return Json.object();
  }

  /** For each segment, the live top-level documents that match. Do not modify. */
  public static List<FixedBitSet> matches(
      Query query, Snapshot snapshot, SearchEnvironment environment) {
    ShardContext context = new ShardContext(snapshot, environment, query, false);
    Matches matches =
        new Matches(
            new Selection(query, null, null, null, 0, Json.object()),
            context,
            false,
            segment -> false);
    return IntStream.range(0, snapshot.segments().size()).mapToObj(matches::hitSet).toList();
  }

  private static ShardResult timedOut(Paging.ShardName shard) {
    return new ShardResult(shard, 0, Float.NaN, List.of(), null, null, List.of(), false);
  }

  private static ShardContext context(
      SearchRequest request, Snapshot snapshot, SearchEnvironment environment) {
    ShardContext context =
        new ShardContext(
            snapshot.withRuntimeFields(request.selection().runtimeFields()),
            environment,
            request.selection().query(),
            request.exact());
    context.queries().restrictTo(request.selection().aliasFilter());
    context.statistics().use(request.scoring().statistics());
    return context;
  }

  private static ShardResult collect(SearchRequest request, ShardContext context) {
    HitsRequest hits = request.hits();
    IndexLimits.checkWindow(
        context, (long) hits.from() + hits.size(), request.paging().scroll() != null);
    context.effort().add(Effort.Unit.SEGMENTS, context.reader().segmentCount());
    boolean scored = hits.size() > 0 && hits.showsScores();
    SegmentRules rules = new SegmentRules(request, context);
    Matches matches = new Matches(request.selection(), context, scored, rules.skipped());
    request.scoring().check(request, context);
    List<RankedDoc> ranked = rank(request, matches, rules, context);
    for (Rescore rescore : request.scoring().rescorers()) {
      ranked = rescore.apply(ranked, context);
    }
    float maxScore = Float.NaN;
    if (!request.scoring().rescorers().isEmpty() && !ranked.isEmpty()) {
      maxScore = ranked.get(0).score();
    } else if (scored && showsMaxScore(request, context.engine())) {
      maxScore = maxScore(matches, context);
    }
    if (!rules.allowSlices()) {
      context.forbidSlices();
    }
    return new ShardResult(
        Paging.ShardName.of(context.reader().snapshot()),
        matches.total(),
        maxScore,
        ranked,
        context.engine().has(HitsTraits.TIES_FOLLOW_SHARD_EXTREMES)
                && hits.sort().keys().get(0) instanceof FieldSort first
            ? first.extreme(context)
            : null,
        ShardAggregator.run(request.aggregations(), context, matches.aggregated()),
        request.suggestions().stream()
            .map(suggestion -> suggestion.onShard(context, hits))
            .toList(),
        matches.terminatedEarly());
  }

  private static List<RankedDoc> rank(
      SearchRequest request, Matches matches, SegmentRules rules, ShardContext context) {
    if (request.size() == 0
        && request.hits().sort().isRelevance()
        && request.paging().collapse() == null) {
      return List.of(); // Any other sort may have faults to report, even without hits.
    }
    request.hits().sort().checkForTopLevel(context);
    ShardSort sort = new ShardSort(request.hits().sort(), context);
    long[] cursor = request.paging().cursor(sort, context.reader().snapshot());
    int size = request.size() == 0 ? 0 : request.scoring().window(request.hits().window());
    Collapse collapse = request.paging().collapse();
    Collapser groups = collapse == null ? null : new Collapser(collapse.field(), context, matches);
    if (size == 0) {
      return List.of();
    }
    HitRanker ranker =
        new HitRanker(context, sort, size, cursor, groups == null ? null : groups::numberOf);
    int segments = context.reader().segmentCount();
    boolean backwards = rules.readOldestFirst();
    UnaryOperator<MatchSet> seen = rules.seenBySort(sort, size, cursor);
    for (int step = 0; step < segments; step++) {
      ranker.collect(seen.apply(matches.hits(backwards ? segments - 1 - step : step)), backwards);
    }
    return groups == null ? ranker.ranked() : ranker.ranked().stream().map(groups::label).toList();
  }

  /** Ranks again if there are rescorers, to learn which hits were in each window. */
  private static ScoreExplainer explainer(SearchRequest request, ShardContext context) {
    ScoreExplainer explainer = new PlanExplainer(context, request.selection().query());
    if (!request.scoring().rescorers().isEmpty()) {
      SegmentRules rules = new SegmentRules(request, context);
      List<RankedDoc> ranked =
          rank(
              request,
              new Matches(request.selection(), context, true, rules.skipped()),
              rules,
              context);
      for (Rescore rescore : request.scoring().rescorers()) {
        explainer = rescore.explainer(explainer, ranked, context);
        ranked = rescore.apply(ranked, context);
      }
    }
    return explainer;
  }

  private static boolean showsMaxScore(SearchRequest request, Engine engine) {
    return request.hits().showsMaxScore(engine)
        && (request.paging().collapse() == null || engine.has(HitsTraits.MAX_SCORE_UNDER_COLLAPSE));
  }

  private static float maxScore(Matches matches, ShardContext context) {
    float max = Float.NaN;
    for (int segment = 0; segment < context.reader().segmentCount(); segment++) {
      max = Hits.maxScore(max, context.queries().scored(segment).max(matches.hitSet(segment)));
    }
    return max;
  }
}
