package dev.shardlab.search;

import dev.shardlab.engine.EngineException;
import dev.shardlab.query.Query;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.segment.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Queries and reduces snapshots on the caller's thread, in the rounds that a coordinator makes. It
 * fetches no hits.
 */
public record LocalSearch(SearchEnvironment environment, TermsReduce termsReduce, int maxBuckets) {
  public record Target(Snapshot snapshot, @Nullable Query aliasFilter) {}

  /**
   * As in a cluster, shards that fail are listed in the response. It throws if all fail, or if any
   * does before the last round.
   *
   * @param targets is asked for one shard at a time, so they need not all be in memory
   * @param listener gets each round's request, and what the shards answered
   */
  public SearchResponse run(
      SearchRequest request,
      int shardCount,
      IntFunction<Target> targets,
      BiConsumer<SearchRequest, List<ShardSearch.Outcome>> listener) {
    ReduceRounds round = ReduceRounds.start(request, termsReduce);
    while (true) {
      List<ShardSearch.Outcome> outcomes = new ArrayList<>(shardCount);
      List<SearchResponse.Failure> failures = new ArrayList<>();
      for (int shard = 0; shard < shardCount; shard++) {
        Target target = targets.apply(shard);
        Snapshot snapshot = target.snapshot();
        Query filter = target.aliasFilter();
        try {
          outcomes.add(
              ShardSearch.query(
                  filter == null ? round.request() : round.request().withAliasFilter(filter),
                  snapshot,
                  environment));
        } catch (EngineException e) {
          failures.add(new SearchResponse.Failure(snapshot.indexName(), snapshot.shard(), "", e));
        }
      }
      if (!failures.isEmpty() && (outcomes.isEmpty() || !round.isLast())) {
        throw failures.get(0).reason();
      }
      listener.accept(round.request(), outcomes);
      List<ShardResult> results = outcomes.stream().map(ShardSearch.Outcome::result).toList();
      if (round.isLast()) {
        return reduce(round.request(), results)
            .response(
                Map.of(), new SearchResponse.Shards(shardCount, results.size(), 0, failures), 0);
      }
      round = round.next(results);
    }
  }

  private Ranking reduce(SearchRequest request, List<ShardResult> results) {
    SearchReducer reducer =
        new SearchReducer(
            request,
            environment.engine(),
            SearchReducer.DEFAULT_BATCH_SIZE,
            maxBuckets,
            environment.seed(),
            environment.budget());
    for (int shard = 0; shard < results.size(); shard++) {
      reducer.add(shard, results.get(shard));
    }
    return reducer.finish();
  }
}
