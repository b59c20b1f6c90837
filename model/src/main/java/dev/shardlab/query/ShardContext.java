package dev.shardlab.query;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.PointInTimeTraits;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.mapping.Field;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.script.RuntimeScript;
import dev.shardlab.segment.Effort;
import dev.shardlab.segment.ShardReader;
import dev.shardlab.segment.Snapshot;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * One search on one shard: its {@link #reader}, its {@link #queries}, its {@link #budget}, and what
 * the node says about it. Confined to the thread that runs it.
 */
public final class ShardContext {
  static {
    if (Runtime.version().feature() > 17) {
      LuceneWarning.silence();
    }
  }

  private final SearchEnvironment environment;
  private final boolean exact;
  private final Effort effort;
  private final ScoreStatistics statistics;
  private final ShardReader reader;
  private final QueryEvaluator queries;
  private final Set<MissReason> uncacheable;
  private long matchCount = Long.MAX_VALUE;
  private boolean allowsSlices = true;
  private boolean percolates;
  private @Nullable IntFunction<FixedBitSet> sample;
  int nowReads;

  /** {@code query} is the one that gives the scores. */
  public ShardContext(
      Snapshot snapshot, SearchEnvironment environment, Query query, boolean exact) {
    this.environment = environment;
    this.exact = exact;
    this.effort = new Effort();
    this.statistics = new ScoreStatistics();
    this.reader =
        new ShardReader(
            snapshot, environment.budget(), environment.shortcuts(), effort, RuntimeScript::open);
    this.uncacheable = new LinkedHashSet<>();
    this.queries =
        new QueryEvaluator(
            this,
            query,
            null,
            new QueryCacheClient(environment.filters(), snapshot, environment.engine()));
  }

  /**
   * The same search, scored by another query: one for the documents at the nested path {@code
   * level}, if that is given.
   */
  public ShardContext(ShardContext outer, Query query, @Nullable String level) {
    this.environment = outer.environment;
    this.exact = outer.exact;
    this.effort = outer.effort;
    this.statistics = outer.statistics;
    this.reader = outer.reader;
    this.uncacheable = outer.uncacheable;
    this.queries = new QueryEvaluator(this, query, level, outer.queries.queryCache);
    this.percolates = outer.percolates;
  }

  private ShardContext(ShardContext outer, IntFunction<FixedBitSet> sample) {
    this.environment = outer.environment;
    this.exact = outer.exact;
    this.effort = outer.effort;
    this.statistics = outer.statistics;
    this.reader = outer.reader;
    this.uncacheable = outer.uncacheable;
    this.queries = outer.queries;
    this.matchCount = outer.matchCount;
    this.sample = sample;
  }

  private ShardContext(ShardContext outer, Snapshot documents) {
    this.environment = outer.environment;
    this.exact = outer.exact;
    this.effort = outer.effort;
    this.reader =
        new ShardReader(
            documents, environment.budget(), environment.shortcuts(), effort, RuntimeScript::open);
    this.uncacheable = outer.uncacheable;
    this.queries =
        new QueryEvaluator(
            this,
            new MatchAll(),
            null,
            new QueryCacheClient(CachedFilters.NONE, documents, engine()));
    this.statistics = new ScoreStatistics();
    this.percolates = true;
  }

  /** A search, within this one's budget, of the documents that a {@code percolate} query gave. */
  public ShardContext forPercolating(Snapshot documents) {
    return new ShardContext(this, documents);
  }

  /** Whether this is such a search. */
  public boolean percolates() {
    return percolates;
  }

  /** The same search for the aggregations inside a {@code random_sampler}. */
  public ShardContext sampled(IntFunction<FixedBitSet> docsOfSegment) {
    return new ShardContext(this, docsOfSegment);
  }

  /** The documents that a {@code random_sampler} drew, matching or not; null outside one. */
  public @Nullable IntFunction<FixedBitSet> sample() {
    return sample;
  }

  public QueryEvaluator queries() {
    return queries;
  }

  public ScoreStatistics statistics() {
    return statistics;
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

  /** As the engine numbers this shard. Asking may keep the result out of the request cache. */
  public ShardPosition position() {
    ShardPosition inSearch = environment.position();
    if (inSearch == null || !engine().has(PointInTimeTraits.NUMBERS_SHARDS_ACROSS_INDICES)) {
      return new ShardPosition(reader.snapshot().shard(), reader.settings().shards());
    }
    forbidCaching(MissReason.TURNED_OFF);
    return inSearch;
  }

  public long seed() {
    return environment.seed();
  }

  /** Whether the truth is wanted, with nothing cut or estimated. */
  public boolean exact() {
    return exact;
  }

  /**
   * OpenSearch finds no values when it sorts by a derived field, or asks whether one exists. The
   * truth does.
   */
  public boolean seesDocValuesOf(Field field) {
    return exact || !field.isDerived();
  }

  public int cores() {
    return environment.cores();
  }

  /** How many documents the top-level aggregation that is being collected gets. */
  public long matchCount() {
    return matchCount;
  }

  public void setMatchCount(long count) {
    matchCount = count;
  }

  public SliceSettings sliceSettings() {
    return environment.slices().under(reader.settings()::get);
  }

  public boolean allowsSlices() {
    return allowsSlices && !exact;
  }

  public void forbidSlices() {
    allowsSlices = false;
  }

  public SearchBudget budget() {
    return environment.budget();
  }

  public void forbidCaching(MissReason reason) {
    uncacheable.add(reason);
  }

  public @Nullable MissReason uncacheable() {
    return uncacheable.isEmpty() ? null : uncacheable.iterator().next();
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
}
