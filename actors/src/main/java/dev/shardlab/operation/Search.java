package dev.shardlab.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.shardlab.engine.EngineException;
import dev.shardlab.search.Collapse;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.search.TermsReduce;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A search: one round to query every shard, and one to fetch the winning hits. */
public record Search(SearchScope scope, SearchRequest request)
    implements Operation<SearchResponse> {
  @Override
  public CompletableFuture<SearchResponse> run(Session session) {
    return Cursor.open(session, scope, request, session.leaseKeepAlive())
        .thenCompose(cursor -> page(session, cursor))
        .thenCompose(page -> expandGroups(session, page.response()));
  }

  /** The inner hits of a collapsed search take one more search for each group. */
  private CompletableFuture<SearchResponse> expandGroups(Session session, SearchResponse response) {
    List<Operation<SearchResponse>> groups =
        Collapse.groupSearches(request, response).stream()
            .<Operation<SearchResponse>>map(
                group -> new Search(scope.reducing(TermsReduce.STOCK), group))
            .toList();
    if (groups.isEmpty()) {
      return completedFuture(response);
    }
    return new Parallel<>(groups, Parallel.SEARCHES_AT_ONCE)
        .run(session)
        .thenApply(
            attempts -> {
              List<SearchResponse> found = attempts.stream().map(Search::groupOrThrow).toList();
              return found.stream()
                  .reduce(Collapse.expand(request, response, found), Search::withGapsOf);
            });
  }

  private static SearchResponse groupOrThrow(Attempt<SearchResponse> attempt) {
    try {
      return attempt.orThrow();
    } catch (EngineException e) {
      throw SearchErrors.ofPhase("expand", "", List.of(), e);
    }
  }

  /**
   * An answer must not look whole if a search for its inner hits lost a shard or timed out. A shard
   * that refuses it goes unreported, as in the engines.
   */
  private static SearchResponse withGapsOf(SearchResponse response, SearchResponse group) {
    SearchResponse.Progress progress = response.progress();
    boolean whole = response.shards().failures().isEmpty();
    return new SearchResponse(
        response.tookMillis(),
        new SearchResponse.Progress(
            progress.timedOut() || group.progress().timedOut(),
            progress.terminatedEarly(),
            progress.reducePhases()),
        whole
                && group.shards().failures().stream()
                    .anyMatch(failure -> failure.reason().status() != 400)
            ? group.shards()
            : response.shards(),
        response.hits(),
        response.aggregations(),
        response.suggestions());
  }

  private CompletableFuture<SearchRounds.Page> page(Session session, Cursor cursor) {
    if (scope.pointInTime() != null) {
      return new SearchRounds(session, cursor, SearchRounds.Leasing.RESUME).run();
    }
    if (request.size() == 0 && scope.termsReduce() == TermsReduce.STOCK) {
      return new SearchRounds(session, cursor, SearchRounds.Leasing.NONE).run();
    }
    SearchRounds rounds = new SearchRounds(session, cursor, SearchRounds.Leasing.TAKE);
    return rounds.run().whenComplete((page, error) -> rounds.cursor().release(session));
  }
}
