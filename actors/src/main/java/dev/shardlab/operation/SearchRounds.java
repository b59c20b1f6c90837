package dev.shardlab.operation;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.shardlab.aggregation.Reduction;
import dev.shardlab.engine.EngineException;
import dev.shardlab.hits.Hit;
import dev.shardlab.hits.sort.RankedDoc;
import dev.shardlab.memory.DeadlineExceeded;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.network.Failure;
import dev.shardlab.query.ShardPosition;
import dev.shardlab.search.Ranking;
import dev.shardlab.search.ReduceRounds;
import dev.shardlab.search.SearchReducer;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.search.ShardResult;
import dev.shardlab.shard.Lease;
import dev.shardlab.shard.SearchClock;
import dev.shardlab.shard.ShardQuery;
import dev.shardlab.shard.SnapshotTask;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The rounds of one page: query (again, if the terms reduce asks for it), reduce in shard order,
 * fetch. A shard that fails on every copy is left out and reported.
 */
final class SearchRounds {
  /** What the query round does about the shards' snapshots. */
  enum Leasing {
    NONE,
    TAKE,
    RESUME
  }

  record Page(SearchResponse response, Ranking ranking) {}

  private final Session session;
  private final Cursor cursor;
  private final List<SearchScope.Target> targets;
  private final Leasing leasing;
  private final long startMillis;

  private final SortedMap<Integer, Failure> failures = new TreeMap<>();

  SearchRounds(Session session, Cursor cursor, Leasing leasing) {
    this.session = session;
    this.cursor = cursor;
    this.targets = new ArrayList<>(cursor.targets());
    this.leasing = leasing;
    this.startMillis = session.nowMillis();
  }

  /**
   * For a call that is sent now. The request's time-out counts from its start, and a negative one
   * is none. The patience counts from the call, so a copy that is tried late has all of it.
   */
  private SearchClock clock(long timeoutMillis) {
    long nowMillis = session.nowMillis();
    long allowed = session.patience().toMillis();
    if (timeoutMillis >= 0) {
      allowed = Math.min(allowed, timeoutMillis - Math.max(0, nowMillis - startMillis));
    }
    return new SearchClock(cursor.nowMillis(), nowMillis + allowed, cursor.seed());
  }

  /** With the copies that answered, which hold the lease. */
  Cursor cursor() {
    return cursor.over(targets);
  }

  /** What follows this page in a scroll. */
  Cursor next(Page page) {
    return cursor()
        .next(
            page.ranking().nextPage(),
            leasing == Leasing.TAKE ? Set.copyOf(failures.keySet()) : cursor.failed());
  }

  CompletableFuture<Page> run() {
    ReduceRounds first = ReduceRounds.start(cursor.request(), cursor.scope().termsReduce());
    return rank(first, leasing).thenCompose(this::fetch);
  }

  private CompletableFuture<Ranking> rank(ReduceRounds round, Leasing use) {
    List<Integer> places =
        IntStream.range(0, targets.size())
            .boxed()
            .filter(place -> !cursor.failed().contains(place))
            .toList();
    return queryAll(places, round.request(), use)
        .thenCompose(
            attempts -> {
              Map<Integer, ShardResult> results = successes(places, attempts, "query");
              List<ShardResult> inOrder = List.copyOf(results.values());
              refuseIfLate(inOrder.stream().anyMatch(ShardResult::timedOut));
              return round.isLast()
                  ? completedFuture(reduce(round.request(), results))
                  : rank(round.next(inOrder), Leasing.RESUME);
            });
  }

  /**
   * An engine's answer depends on the batches of its reduce, but the truth does not. So a JVM that
   * may be too small for the truth of all other members reduces that as it arrives.
   */
  private CompletableFuture<List<Attempt<ShardResult>>> queryAll(
      List<Integer> places, SearchRequest request, Leasing use) {
    Function<Integer, CompletableFuture<Attempt<ShardResult>>> query =
        place -> queryAnyCopy(place, request, use).thenApply(this::failIfOverLimit);
    if (!request.exact() || use != Leasing.NONE || !session.spansJvms()) {
      return Futures.forEach(places, query);
    }
    return new ExactWaves(query, partials -> request.aggregations().reduce(partials, exactBatch()))
        .run(places);
  }

  private Reduction exactBatch() {
    return new Reduction(
        session.engine(),
        Reduction.Phase.BATCH,
        true,
        cursor.seed(),
        session.state().settings().maxBuckets(),
        session.budget());
  }

  /** A lease is on one copy, so only a first round can go on to the next. */
  private CompletableFuture<Attempt<ShardResult>> queryAnyCopy(
      int place, SearchRequest request, Leasing use) {
    if (use == Leasing.RESUME) {
      return Futures.attempt(() -> query(place, targets.get(place), request, use));
    }
    Lease lease = use == Leasing.TAKE ? cursor.lease() : null;
    return new AnyCopyCall<>(
            session,
            cursor.scope().preference(),
            lease,
            target -> query(place, target, request, use))
        .run(targets.get(place))
        .thenApply(
            result -> {
              targets.set(place, result.target());
              return result.attempt();
            });
  }

  /**
   * Only a request that sets a time-out expects {@code timed_out}, and a count cannot show it. For
   * any other, a shard that ran out of time has failed.
   */
  private Attempt<ShardResult> failIfOverLimit(Attempt<ShardResult> attempt) {
    ShardResult result = attempt.value();
    return result != null && result.timedOut() && cursor.request().timeoutMillis() < 0
        ? new Attempt<>(null, Failure.of(new DeadlineExceeded()))
        : attempt;
  }

  private CompletableFuture<ShardResult> query(
      int place, SearchScope.Target target, SearchRequest request, Leasing use) {
    boolean resumes = use == Leasing.RESUME;
    return session.query(
        target.copy().node(),
        new ShardQuery(
            target.shard(),
            new ShardPosition(place, targets.size()),
            session.state().settings().slices(),
            target.restrict(request),
            clock(request.timeoutMillis()),
            // The request cache answers from the newest snapshot, which need not be the leased one.
            resumes ? Boolean.FALSE : cursor.scope().requestCache(),
            use == Leasing.NONE ? null : cursor.lease(),
            resumes));
  }

  private Ranking reduce(SearchRequest request, Map<Integer, ShardResult> results) {
    try {
      SearchReducer reducer =
          new SearchReducer(
              request,
              session.engine(),
              cursor.scope().batchedReduceSize(),
              session.state().settings().maxBuckets(),
              cursor.seed(),
              session.budget());
      results.forEach(reducer::add);
      return reducer.finish();
    } catch (EngineException e) {
      throw SearchErrors.ofPhase("fetch", "", List.of(), e);
    }
  }

  private CompletableFuture<Page> fetch(Ranking ranking) {
    Map<Integer, List<RankedDoc>> winners = ranking.winners();
    List<Integer> places = List.copyOf(winners.keySet());
    // What was ranked in time is shown, so the request's own time-out does not hold here.
    SearchClock fetching = clock(-1);
    return Futures.forEach(
            places,
            place ->
                Futures.attempt(() -> fetch(place, requireNonNull(winners.get(place)), fetching)))
        .thenApply(attempts -> respond(ranking, successes(places, attempts, "fetch")));
  }

  private CompletableFuture<List<Hit>> fetch(
      int place, List<RankedDoc> winners, SearchClock fetching) {
    SearchScope.Target target = targets.get(place);
    return session
        .read(
            target.copy(),
            new SnapshotTask.Fetch(
                target.restrict(cursor.request()),
                new ShardPosition(place, targets.size()),
                fetching,
                winners),
            cursor.lease(),
            true)
        .thenApply(
            hits ->
                cursor.request().hits().projection().explain()
                    ? withNode(hits, target.copy().node())
                    : hits)
        .thenApply(hits -> withType(hits, session.state().index(target.shard().index()).type()));
  }

  /** A shard knows no name for its type but the default. */
  private static List<Hit> withType(List<Hit> hits, String type) {
    return type.equals(IndexMetadata.DEFAULT_TYPE)
        ? hits
        : hits.stream()
            .map(
                hit ->
                    hit.json().has("_type")
                        ? new Hit(hit.json().deepCopy().put("_type", type))
                        : hit)
            .toList();
  }

  private static List<Hit> withNode(List<Hit> hits, int node) {
    return hits.stream()
        .map(hit -> new Hit(hit.json().deepCopy().put("_node", NodeNames.of(node))))
        .toList();
  }

  private Page respond(Ranking ranking, Map<Integer, List<Hit>> hits) {
    int total = targets.size() - cursor.failed().size() + cursor.skipped();
    SearchResponse.Shards shards =
        new SearchResponse.Shards(
            total, total - failures.size(), cursor.skipped(), shardFailures());
    return new Page(ranking.response(hits, shards, session.nowMillis() - startMillis), ranking);
  }

  private void refuseIfLate(boolean timedOut) {
    if (timedOut && !cursor.scope().allowsPartialResults(session)) {
      throw SearchErrors.ofPhase(
          "query", "Time exceeded", List.of(), Failure.of(new DeadlineExceeded()).toException());
    }
  }

  /** The values by shard position. Records the failures, and throws if they fail the search. */
  private <T> Map<Integer, T> successes(
      List<Integer> places, List<Attempt<T>> attempts, String phase) {
    Map<Integer, T> values = new TreeMap<>();
    for (int i = 0; i < places.size(); i++) {
      Attempt<T> attempt = attempts.get(i);
      if (attempt.value() != null) {
        values.put(places.get(i), attempt.value());
      } else {
        failures.put(places.get(i), attempt.failure());
      }
    }
    // The engines count a skipped shard as one that answered.
    boolean allFailed =
        cursor.skipped() == 0 && failures.size() + cursor.failed().size() == targets.size();
    if (!failures.isEmpty() && (allFailed || !cursor.scope().allowsPartialResults(session))) {
      throw SearchErrors.ofShards(phase, allFailed, shardFailures());
    }
    return values;
  }

  /** The engines list each distinct error once for an index. */
  private List<SearchResponse.Failure> shardFailures() {
    Map<List<String>, SearchResponse.Failure> distinct = new LinkedHashMap<>();
    failures.forEach(
        (place, failure) -> {
          SearchScope.Target target = targets.get(place);
          distinct.putIfAbsent(
              List.of(target.shard().index(), failure.type(), failure.reason()),
              target.failed(failure));
        });
    return List.copyOf(distinct.values());
  }
}
