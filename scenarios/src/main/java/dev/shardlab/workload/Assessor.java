package dev.shardlab.workload;

import static java.util.Objects.requireNonNullElse;

import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.Engine;
import dev.shardlab.hits.Hits;
import dev.shardlab.input.Place;
import dev.shardlab.input.Snippet;
import dev.shardlab.json.Json;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchReducer;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.search.ShardSearch;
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
 * Sets partial answers beside the truth. It searches the shards' snapshots directly, so it reaches
 * those of a dead node too, and takes no modelled time.
 */
final class Assessor {
  private static final int MOST_TRUTHS = 32;
  private static final Outline HITS = new Outline("hits", "hits", Json.object(), List.of());
  private static final Snippet UNWRITTEN = Snippet.json("{}", Place.of("a request"));

  /** What a truth depends on. One that depends on the time as well is not kept. */
  private record Key(List<SearchRequest> requests, List<Snapshot> shards) {}

  private record Known(long total, @Nullable Truth aggregations) {}

  private final Engine engine;
  private final Map<Key, Known> known = new HashMap<>();

  Assessor(Engine engine) {
    this.engine = engine;
  }

  /**
   * @param snapshots what each shard showed when the search was sent
   */
  Differences assess(PartialAnswer partial, Map<ShardId, Snapshot> snapshots) {
    List<SearchScope.Target> targets =
        partial.targets().stream().filter(target -> snapshots.containsKey(target.shard())).toList();
    Key key =
        new Key(
            targets.stream().map(target -> target.restrict(partial.request())).toList(),
            targets.stream().map(target -> snapshots.get(target.shard())).toList());
    Known truth = known.get(key);
    if (truth == null) {
      truth = workOut(key, partial);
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

  private Known workOut(Key key, PartialAnswer partial) {
    SearchRequest exact = partial.request().asExact();
    SearchReducer reducer =
        new SearchReducer(
            exact, engine, Integer.MAX_VALUE, Integer.MAX_VALUE, 0, SearchBudget.unlimited());
    SearchEnvironment environment = SearchEnvironment.of(engine, partial.nowMillis(), 0);
    int count = key.shards().size();
    boolean lasts = true;
    for (int shard = 0; shard < count; shard++) {
      SearchRequest restricted = key.requests().get(shard).asExact();
      Snapshot snapshot = key.shards().get(shard);
      ShardSearch.Outcome outcome = ShardSearch.query(restricted, snapshot, environment);
      reducer.add(shard, outcome.result());
      lasts &=
          outcome.uncacheable() == null
              && ShardSearch.rewrite(restricted, snapshot, engine, partial.nowMillis())
                  .equals(restricted);
    }
    SearchResponse whole =
        reducer
            .finish()
            .response(Map.of(), new SearchResponse.Shards(count, count, 0, List.of()), 0);
    Results results = whole.aggregations();
    Known truth =
        new Known(
            whole.hits().total(),
            results == null
                ? null
                : Truth.of(new Question(UNWRITTEN.with(partial.body())), body -> results));
    if (known.size() == MOST_TRUTHS) {
      known.clear();
    }
    if (lasts) {
      known.put(key, truth);
    }
    return truth;
  }

  private static Comparison total(long reported, long truth) {
    return new Comparison.Metric(
        HITS, List.of(new Value("total", (double) reported, (double) truth)), Map.of(), null);
  }
}
