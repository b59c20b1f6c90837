package dev.shardlab.query;

import dev.shardlab.engine.EngineException;
import dev.shardlab.fielddata.DocSet;
import dev.shardlab.script.DocScript;
import dev.shardlab.script.Script;
import dev.shardlab.segment.Effort;
import dev.shardlab.segment.ShardReader;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.jspecify.annotations.Nullable;

/** Plans and runs queries for one search on one shard, and remembers their matches and scores. */
public final class QueryEvaluator {
  private record SegmentFilter(Query query, int segment) {}

  private final ShardContext context;
  private final ShardReader reader;
  private final Query query;
  private final @Nullable String level;
  final QueryCacheClient queryCache;
  private final ScriptCandidates candidates;
  private final @Nullable Scored[] scores;
  private final Map<Query, Plan> plans = new HashMap<>();
  private final Map<SegmentFilter, DocSet> filters = new HashMap<>();
  private final Map<String, Query> named = new HashMap<>();
  private final Map<Object, Object> shared = new HashMap<>();
  private @Nullable Query aliasFilter;

  /**
   * {@code query} gives the scores, to the documents at the nested path {@code level} if there is
   * one.
   */
  QueryEvaluator(
      ShardContext context, Query query, @Nullable String level, QueryCacheClient queryCache) {
    this.context = context;
    this.reader = context.reader();
    this.query = query;
    this.level = level;
    this.queryCache = queryCache;
    this.candidates = new ScriptCandidates(context);
    this.scores = new Scored[reader.segmentCount()];
  }

  /** Hides the documents outside a filtered alias. */
  public void restrictTo(@Nullable Query filter) {
    aliasFilter = filter;
  }

  /** The live top-level documents that the search may see, or null if that is every document. */
  public @Nullable FixedBitSet visible(int segment) {
    return DocSets.both(
        reader.snapshot().liveRoots(segment),
        aliasFilter == null ? null : filter(aliasFilter, segment));
  }

  public FilterReport filterReport() {
    return queryCache.report();
  }

  /** Refuses a bad query that is not the main one. The engines report its cause as it is. */
  public void checkAside(Query query) {
    try {
      plan(query);
    } catch (EngineException e) {
      boolean wrapper = e.type().equals("query_shard_exception");
      throw wrapper && e.getCause() instanceof EngineException cause ? cause : e;
    }
  }

  /** Resolves a query, once. A query that does not suit the mapping is refused here. */
  public Plan plan(Query asked) {
    Plan plan = plans.get(asked);
    if (plan == null) {
      context.budget().check();
      int nowReadsBefore = context.nowReads;
      try {
        plan = RuntimeFieldPlan.of(asked, asked.plan(context), reader.mapping());
      } catch (EngineException e) {
        throw e.isPlain() ? refusal("failed to create query: " + e.reason()).causedBy(e) : e;
      } catch (IllegalArgumentException
          | TooComplexToDeterminizeException
          | IndexSearcher.TooManyClauses e) {
        String type =
            e instanceof NumberFormatException
                ? "number_format_exception"
                : "illegal_argument_exception";
        throw refusal("failed to create query: " + e.getMessage())
            .causedBy(EngineException.badRequest(type, String.valueOf(e.getMessage())));
      }
      plans.put(asked, plan);
      if (context.nowReads > nowReadsBefore) {
        queryCache.dependsOnNow(plan.unscored());
      }
    }
    return plan;
  }

  /** The engines' error for a request that does not suit this shard. */
  public EngineException refusal(String reason) {
    return EngineException.badRequest("query_shard_exception", reason)
        .with("index_uuid", reader.snapshot().index().uuid())
        .with("index", reader.snapshot().indexName());
  }

  /** A query's matches, deleted and nested documents included. Do not modify. */
  public FixedBitSet filter(Query filter, int segment) {
    return docSet(filter, segment).bits();
  }

  /** A plan's matches, through the query cache. Do not modify. */
  public FixedBitSet docs(Plan plan, int segment) {
    return docSet(plan, segment).bits();
  }

  private DocSet docSet(Query filter, int segment) {
    SegmentFilter key = new SegmentFilter(filter, segment);
    DocSet docs = filters.get(key);
    if (docs == null) {
      docs = docSet(plan(filter), segment);
      filters.put(key, docs);
    }
    return docs;
  }

  private DocSet docSet(Plan plan, int segment) {
    context.budget().check();
    return queryCache.docs(plan.unscored(), context, segment);
  }

  /** A plan's matches, without the query cache. */
  DocSet evaluate(Plan plan, int segment) {
    DocSet docs = plan.docSet(context, segment);
    if (plan.readsEachMatch(reader.snapshot())) {
      context.effort().add(Effort.Unit.POSTINGS, docs.count());
    }
    return docs;
  }

  /** The search's query. */
  public Query query() {
    return query;
  }

  /** The nested path of the documents that this search ranks, or null for top-level ones. */
  public @Nullable String level() {
    return level;
  }

  public ScriptCandidates candidates() {
    return candidates;
  }

  /** The matches of the search's query, without its scores. */
  public DocSet matching(int segment) {
    return candidates.atLevel(segment, level, () -> docSet(query, segment));
  }

  /** The matches and scores of the search's query, computed at first use. */
  public Scored scored(int segment) {
    Scored scored = scores[segment];
    if (scored == null) {
      scored = candidates.atLevel(segment, level, () -> plan(query).scored(context, segment, 1));
      scores[segment] = scored;
      if (!scored.isConstant()) {
        context.effort().add(Effort.Unit.SCORED, scored.docs().cardinality());
      }
    }
    return scored;
  }

  /**
   * A plan's scores, of which only those of the candidates are wanted. Scripts run on these alone.
   */
  public Scored scoredAmong(Plan plan, int segment, float boost, FixedBitSet wanted) {
    return candidates.only(wanted, () -> plan.scored(context, segment, boost));
  }

  /** A document's score under the search's query. A nested document has the score of its root. */
  public float score(int segment, int doc) {
    return scored(segment).score(level == null ? reader.segment(segment).rootOf(doc) : doc);
  }

  /** A script over this shard. One that is not deterministic keeps the result uncached. */
  public DocScript bind(Script script) {
    if (!script.isDeterministic()) {
      context.forbidCaching(MissReason.RANDOM_SCRIPT);
    }
    return script.bind(reader, context.seed(), context::nowMillis);
  }

  /** Moves a script from {@link #bind} to a segment, its {@code _score} included. */
  public void position(DocScript script, int segment) {
    script.segment(segment);
    script.setScores(doc -> score(segment, doc));
  }

  /**
   * The queries planned so far that have a {@code _name}, in the hash order that the engines
   * report.
   */
  public Map<String, Query> named() {
    return Collections.unmodifiableMap(named);
  }

  /** Something that all segments of this search need, such as a term's statistics. */
  public <T> T shared(Object key, Class<T> type, Supplier<T> compute) {
    Object value = shared.get(key);
    if (value == null) {
      value = compute.get();
      shared.put(key, value);
    }
    return type.cast(value);
  }

  void name(String name, Query tagged) {
    named.put(name, tagged);
  }
}
