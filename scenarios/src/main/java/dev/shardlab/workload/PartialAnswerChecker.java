package dev.shardlab.workload;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.Engine;
import dev.shardlab.hits.Hits;
import dev.shardlab.input.Place;
import dev.shardlab.input.Snippet;
import dev.shardlab.json.Json;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.search.LocalSearch;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.search.ShardSearch;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.shard.ShardId;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Truth;
import dev.shardlab.truth.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compares partial answers with the true ones. It searches the shards' snapshots directly, so it
 * reaches those of a dead node too, and takes no modelled time.
 */
final class PartialAnswerChecker {
  private static final int MAX_CACHED_TRUTHS = 32;
  private static final Outline HITS = new Outline("hits", "hits", Json.object(), List.of());
  private static final Snippet UNWRITTEN = Snippet.json("{}", Place.of("a request"));

  /** What a truth depends on. One that depends on the time as well is not kept. */
  private record Key(SearchRequest request, List<LocalSearch.Target> shards) {}

  private record TrueAnswer(long total, @Nullable Truth aggregations) {}

  private final Engine engine;
  private final Map<Key, TrueAnswer> truths = new HashMap<>();

  PartialAnswerChecker(Engine engine) {
    this.engine = engine;
  }

  /**
   * @param snapshots what each shard showed when the search was sent
   */
  Differences check(PartialAnswer partial, Map<ShardId, Snapshot> snapshots) {
    List<LocalSearch.Target> shards =
        partial.targets().stream()
            .filter(target -> snapshots.containsKey(target.shard()))
            .map(
                target ->
                    new LocalSearch.Target(
                        requireNonNull(snapshots.get(target.shard())), target.filter()))
            .toList();
    Key key = new Key(partial.request().asExact(), shards);
    TrueAnswer truth = truths.get(key);
    if (truth == null) {
      truth = computeTruth(key, partial);
    }
    List<Comparison> comparisons = new ArrayList<>();
    Hits hits = partial.answer().hits();
    if (hits.total() != Hits.UNTRACKED && !hits.totalIsLowerBound()) {
      comparisons.add(total(hits.total(), truth.total()));
    }
    if (truth.aggregations() != null) {
      comparisons.addAll(
          truth
              .aggregations()
              .compare(requireNonNullElse(partial.answer().aggregations(), Results.NONE)));
    }
    return Differences.of(comparisons);
  }

  private TrueAnswer computeTruth(Key key, PartialAnswer partial) {
    List<ShardSearch.Outcome> outcomes = new ArrayList<>();
    SearchResponse whole =
        new LocalSearch(
                SearchEnvironment.of(engine, partial.nowMillis(), 0),
                TermsReduce.STOCK,
                Integer.MAX_VALUE)
            .run(
                key.request(),
                key.shards().size(),
                key.shards()::get,
                (request, round) -> outcomes.addAll(round));
    if (!whole.shards().failures().isEmpty()) {
      throw whole.shards().failures().get(0).reason();
    }
    Results results = whole.aggregations();
    TrueAnswer truth =
        new TrueAnswer(
            whole.hits().total(),
            results == null
                ? null
                : Truth.of(new Question(UNWRITTEN.with(partial.body())), body -> results));
    if (truths.size() == MAX_CACHED_TRUTHS) {
      truths.clear();
    }
    if (outcomes.stream().allMatch(outcome -> outcome.uncacheable() == null)
        && key.shards().stream()
            .allMatch(shard -> survivesRewriting(key.request(), shard, partial.nowMillis()))) {
      truths.put(key, truth);
    }
    return truth;
  }

  /** Rewriting may remove a {@code now}, which the search then does not report. */
  private boolean survivesRewriting(
      SearchRequest request, LocalSearch.Target shard, long nowMillis) {
    SearchRequest filtered =
        shard.aliasFilter() == null ? request : request.withAliasFilter(shard.aliasFilter());
    return ShardSearch.rewrite(filtered, shard.snapshot(), engine, nowMillis).equals(filtered);
  }

  private static Comparison total(long reported, long truth) {
    return new Comparison.Metric(
        HITS, List.of(new Value("total", (double) reported, (double) truth)), Map.of(), null);
  }
}
