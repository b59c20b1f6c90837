package dev.shardlab.query;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.mapping.Field;
import dev.shardlab.memory.DeadlineExceeded;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.script.DocScript;
import dev.shardlab.script.Script;
import dev.shardlab.segment.Effort;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.ShardReader;
import dev.shardlab.segment.Snapshot;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.jspecify.annotations.Nullable;

/** One search on one shard. Confined to the thread that runs it. */
public final class ShardContext {
  /** The most values, or combinations of values, that one block of documents may unfold into. */
  private static final int MAX_ROWS = 1 << 24;

  /** What a row takes in the arrays of one level of aggregations. */
  private static final int BYTES_A_ROW = 48;

  private record Filter(Query query, int segment) {}

  private final Snapshot snapshot;
  private final ShardReader reader;
  private final SearchEnvironment environment;
  private final Query query;
  private final @Nullable String level;
  private final boolean exact;
  private final Set<MissReason> uncacheable;
  private final ScriptCandidates candidates = new ScriptCandidates(this);
  private final QueryCacheClient evaluator;
  private final @Nullable Scored[] scores;
  private final Map<Query, Plan> plans = new HashMap<>();
  private final Map<Filter, FixedBitSet> filters = new HashMap<>();
  private final Map<String, Query> named = new HashMap<>();
  private final Map<Object, Object> shared = new HashMap<>();
  private final Effort effort;

  private @Nullable Query aliasFilter;
  private long matchCount = Long.MAX_VALUE;
  private int nowReads;

  /** {@code query} is the one that {@link #score} speaks of. */
  public ShardContext(
      Snapshot snapshot, SearchEnvironment environment, Query query, boolean exact) {
    this.snapshot = snapshot;
    this.environment = environment;
    this.query = query;
    this.level = null;
    this.exact = exact;
    this.uncacheable = new LinkedHashSet<>();
    this.evaluator = new QueryCacheClient(environment.filters(), snapshot, environment.engine());
    this.effort = new Effort();
    this.reader = new ShardReader(snapshot, environment.budget(), environment.shortcuts(), effort);

    this.scores = new Scored[snapshot.segments().size()];
  }

  /**
   * The same search, scored by another query: one for the documents at the nested path {@code
   * level}, if that is given.
   */
  public ShardContext(ShardContext outer, Query query, @Nullable String level) {
    this.snapshot = outer.snapshot;
    this.environment = outer.environment;
    this.query = query;
    this.level = level;
    this.exact = outer.exact;
    this.uncacheable = outer.uncacheable;
    this.evaluator = outer.evaluator;
    this.effort = outer.effort;
    this.reader = outer.reader;

    this.scores = new Scored[outer.scores.length];
  }

  /** Hides the documents outside a filtered alias. */
  public void restrictTo(@Nullable Query filter) {
    aliasFilter = filter;
  }

  /** The live top-level documents that the search may see, or null if that is every document. */
  public @Nullable FixedBitSet visible(int segment) {
    return DocSets.both(
        snapshot.liveRoots(segment), aliasFilter == null ? null : filter(aliasFilter, segment));
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  public Segment segment(int segment) {
    return snapshot.segments().get(segment);
  }

  public @Nullable Field field(String path) {
    return snapshot.field(path);
  }

  public Engine engine() {
    return environment.engine();
  }

  /** Asking keeps the result out of the request cache. */
  public long nowMillis() {
    forbidCaching(MissReason.USES_NOW);
    nowReads++;
    return environment.nowMillis();
  }

  public long seed() {
    return environment.seed();
  }

  /** Whether the truth is wanted, with nothing cut or estimated. */
  public boolean exact() {
    return exact;
  }

  public int cores() {
    return environment.cores();
  }

  /**
   * Throws {@link DeadlineExceeded} once time is up, and the breaker's refusal once the heap is
   * nearly full. Call it for each block of documents.
   */
  public void checkDeadline() {
    budget().check();
  }

  /** Call it before taking memory that the request, and not the data alone, makes large. */
  public void reserve(long bytes) {
    budget().reserve(bytes);
  }

  /** How many documents the top-level aggregation that is being collected gets. */
  public long matchCount() {
    return matchCount;
  }

  public void setMatchCount(long count) {
    matchCount = count;
  }

  public SearchBudget budget() {
    return environment.budget();
  }

  /** Call it before a block unfolds into so many rows. Fields of many values multiply them. */
  public void reserveRows(double rows) {
    if (rows > MAX_ROWS) {
      throw EngineException.badRequest(
          "too_many_buckets_exception",
          "Trying to create too many buckets: the aggregations combine the values of a block of documents in more than [%s] ways"
              .formatted(MAX_ROWS));
    }
    reserve((long) (rows * BYTES_A_ROW));
  }

  public void forbidCaching(MissReason reason) {
    uncacheable.add(reason);
  }

  public @Nullable MissReason uncacheable() {
    return uncacheable.stream().findFirst().orElse(null);
  }

  public Effort effort() {
    return effort;
  }

  public ShardReader reader() {
    return reader;
  }

  public Shortcuts shortcuts() {
    return environment.shortcuts();
  }

  public FilterReport filterReport() {
    return evaluator.report();
  }

  /** Resolves a query, once. A query that does not suit the mapping is refused here. */
  public Plan plan(Query asked) {
    Plan plan = plans.get(asked);
    if (plan == null) {
      checkDeadline();
      int nowReadsBefore = nowReads;
      try {
        plan = asked.plan(this);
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
      if (nowReads > nowReadsBefore) {
        evaluator.dependsOnNow(plan.unscored());
      }
    }
    return plan;
  }

  /** The engines' error for a request that does not suit this shard. */
  public EngineException refusal(String reason) {
    return EngineException.badRequest("query_shard_exception", reason)
        .with("index", snapshot.indexName());
  }

  /** A query's matches, deleted and nested documents included. Do not modify. */
  public FixedBitSet filter(Query filter, int segment) {
    Filter key = new Filter(filter, segment);
    FixedBitSet docs = filters.get(key);
    if (docs == null) {
      docs = docs(plan(filter), segment);
      filters.put(key, docs);
    }
    return docs;
  }

  /** A plan's matches, through the query cache. Do not modify. */
  public FixedBitSet docs(Plan plan, int segment) {
    checkDeadline();
    return evaluator.docs(plan.unscored(), this, segment);
  }

  /** A plan's matches, without the query cache. */
  FixedBitSet evaluate(Plan plan, int segment) {
    FixedBitSet docs = plan.docs(this, segment);
    if (plan.readsEachMatch(snapshot)) {
      effort.add(Effort.Unit.POSTINGS, docs.cardinality());
    }
    return docs;
  }

  /** The search's query. */
  public Query query() {
    return query;
  }

  public ScriptCandidates candidates() {
    return candidates;
  }

  /** The matches of the search's query, without its scores. Do not modify. */
  public FixedBitSet matching(int segment) {
    return candidates.atLevel(segment, level, () -> filter(query, segment));
  }

  /** The matches and scores of the search's query, computed at first use. */
  public Scored scored(int segment) {
    Scored scored = scores[segment];
    if (scored == null) {
      scored = candidates.atLevel(segment, level, () -> plan(query).scored(this, segment, 1));
      scores[segment] = scored;
      if (!scored.isConstant()) {
        effort.add(Effort.Unit.SCORED, scored.docs().cardinality());
      }
    }
    return scored;
  }

  /** A document's score under the search's query. A nested document has the score of its root. */
  public float score(int segment, int doc) {
    return scored(segment).score(level == null ? segment(segment).rootOf(doc) : doc);
  }

  /** A script over this shard. One that is not deterministic keeps the result uncached. */
  public DocScript bind(Script script) {
    if (!script.isDeterministic()) {
      forbidCaching(MissReason.RANDOM_SCRIPT);
    }
    return script.bind(reader, seed());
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
