package dev.shardlab.search;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.Reduction.Phase;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.hits.Hits;
import dev.shardlab.hits.sort.ShardExtreme;
import dev.shardlab.hits.suggest.SuggestEntry;
import dev.shardlab.hits.suggest.SuggestResult;
import dev.shardlab.memory.SearchBudget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Merges the results of shards as they are added, a batch at a time. */
public final class SearchReducer {
  /** The engines' default {@code batched_reduce_size}. */
  public static final int DEFAULT_BATCH_SIZE = 512;

  private record ShardPartials(Partials partials, @Nullable ShardExtreme extreme) {}

  private final SearchRequest request;
  private final Engine engine;
  private final long seed;
  private final int batchSize;
  private final int maxBuckets;
  private final SearchBudget budget;
  private final List<Ranking.Entry> ranked = new ArrayList<>();
  private final List<ShardPartials> batch = new ArrayList<>();
  private final List<List<List<SuggestEntry>>> suggested = new ArrayList<>();
  private final Set<String> extremeTypes = new HashSet<>();
  private int pending;
  private int batchesReduced;
  private long total;
  private float maxScore = Float.NaN;
  private boolean empty = true;
  private boolean timedOut;
  private boolean terminatedEarly;

  /**
   * @param batchSize {@code batched_reduce_size}: the most partials that are held unmerged
   * @param seed for the sketches whose merging is random
   */
  public SearchReducer(
      SearchRequest request,
      Engine engine,
      int batchSize,
      int maxBuckets,
      long seed,
      SearchBudget budget) {
    this.request = request;
    this.engine = engine;
    this.batchSize = batchSize;
    this.maxBuckets = maxBuckets;
    this.seed = seed;
    this.budget = budget;
  }

  /** {@code shard} is its position among the shards searched. Add them in that order. */
  public void add(int shard, ShardResult result) {
    if (pending >= batchSize) {
      reduceBatch();
    }
    if (!result.ranked().isEmpty()
        && !ranked.isEmpty()
        && !engine.has(HitsTraits.SORTS_MIXED_NUMBERS)) {
      request.hits().sort().requireSameTypes(ranked.get(0).doc(), result.ranked().get(0), engine);
    }
    if (result.extreme() != null) {
      extremeTypes.add(result.extreme().type());
    }
    pending++;
    empty = false;
    total += result.total();
    maxScore = Hits.maxScore(maxScore, result.maxScore());
    timedOut |= result.timedOut();
    terminatedEarly |= result.terminatedEarly();
    result
        .ranked()
        .forEach(
            doc -> ranked.add(new Ranking.Entry(shard, result.shard(), result.extreme(), doc)));
    if (result.partials() != null) {
      suggested.add(result.suggestions());
    }
    if (result.hasPartials()) {
      batch.add(new ShardPartials(requireNonNull(result.partials()), result.extreme()));
    }
  }

  public Ranking finish() {
    keepFirstHits();
    int tracked = request.trackTotalHits();
    Hits totals =
        tracked == SearchRequest.UNTRACKED && !empty
            ? new Hits(Hits.UNTRACKED, false, maxScore, List.of())
            : new Hits(
                empty || tracked == Integer.MAX_VALUE ? total : Math.min(total, tracked),
                !empty && total > tracked,
                empty ? 0 : maxScore,
                List.of());
    Boolean terminated = request.selection().terminateAfter() > 0 ? terminatedEarly : null;
    SearchResponse.Progress progress =
        new SearchResponse.Progress(timedOut, terminated, batchesReduced + 1);
    return new Ranking(
        request,
        request.hits().page(ranked),
        totals,
        answer(),
        SuggestResult.reduce(request.suggestions(), suggested),
        progress);
  }

  private @Nullable Results answer() {
    Aggregations aggregations = request.aggregations();
    if (aggregations.isEmpty() || batch.isEmpty()) {
      return null;
    }
    Reduction last = reduction(Phase.FINAL);
    return aggregations.answer(aggregations.reduce(batchInOrder(), last), last);
  }

  private void reduceBatch() {
    if (!batch.isEmpty()) {
      Partials merged = request.aggregations().reduce(batchInOrder(), reduction(Phase.BATCH));
      batch.clear();
      batch.add(new ShardPartials(merged, null));
    }
    keepFirstHits();
    pending = 1;
    batchesReduced += request.size() > 0 || !request.aggregations().isEmpty() ? 1 : 0;
  }

  /** The sort is stable, so ties keep the order of shards, and of documents within each. */
  private void keepFirstHits() {
    if (ranked.isEmpty()) {
      return;
    }
    ranked.sort(
        Comparator.comparing(Ranking.Entry::doc, request.hits().sort()::compare)
            .thenComparing(Ranking.Entry::extreme, shardOrder()));
    Set<JsonNode> groups = new HashSet<>();
    ranked.removeIf(entry -> entry.doc().group() != null && !groups.add(entry.doc().group()));
    ranked.subList(Math.min(ranked.size(), request.hits().window()), ranked.size()).clear();
  }

  private List<Partials> batchInOrder() {
    List<ShardPartials> ordered = new ArrayList<>(batch);
    ordered.sort(Comparator.comparing(ShardPartials::extreme, shardOrder()));
    return ordered.stream().map(ShardPartials::partials).toList();
  }

  /** In a sort by a field, some engines take the shards in the order of their first values. */
  private Comparator<@Nullable ShardExtreme> shardOrder() {
    if (extremeTypes.size() != 1) {
      return Comparator.comparingInt(unused -> 0);
    }
    Comparator<ShardExtreme> ascending = Comparator.comparing(ShardExtreme::value);
    return Comparator.nullsLast(
        request.hits().sort().keys().get(0).descending() ? ascending.reversed() : ascending);
  }

  private Reduction reduction(Phase phase) {
    return new Reduction(engine, phase, request.exact(), seed, maxBuckets, budget);
  }
}
