package dev.shardlab.bench.simulation;

import static dev.shardlab.bench.simulation.IndexChanges.FIXED_DOCUMENTS;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.bench.simulation.CheckedRequests.Request;
import dev.shardlab.hits.Hit;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.network.Failure;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.operation.ByQuery;
import dev.shardlab.operation.Get;
import dev.shardlab.operation.Operation;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.operation.PointInTime;
import dev.shardlab.operation.PointInTimeReference;
import dev.shardlab.operation.Rewrite;
import dev.shardlab.operation.Scroll;
import dev.shardlab.operation.SearchContext;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.script.Script;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.shard.DocumentAddress;
import dev.shardlab.shard.StoreTask;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * Reads the fixed documents of either index, in every way. An answer that reports no error must
 * have them all.
 */
final class FixedReads {
  private static final String QUERY = "\"query\": {\"exists\": {\"field\": \"fixed\"}}";
  private static final int PAGE = 5;
  private static final int PAGES = FIXED_DOCUMENTS / PAGE + 2;
  private static final Duration KEEP_ALIVE = Duration.ofHours(1);

  /** What a client sees: how many of the documents that it asked for are missing, and why. */
  private record Read(long missing, List<Failure> errors) {}

  private record ReadOf(String uuid, Read read) {}

  private final SplittableRandom random;
  private final FaultRunResults results;
  private final CheckedRequests requests;
  private final IndexChanges indices;
  private final int nodes;

  FixedReads(
      int nodes,
      SplittableRandom random,
      FaultRunResults results,
      CheckedRequests requests,
      IndexChanges indices) {
    this.nodes = nodes;
    this.random = random;
    this.results = results;
    this.requests = requests;
    this.indices = indices;
  }

  /** A first round may try a copy on each node. */
  void read(Duration at, String index) {
    switch (random.nextInt(9)) {
      case 0, 1 -> send(at, "a count", index, nodes, false, count(index));
      case 2, 3 -> send(at, "a sorted search", index, nodes + 2, false, search(index));
      case 4 -> send(at, "a scroll", index, nodes + 4 * PAGES, false, scroll(index));
      case 5 -> send(at, "an update by query", index, nodes + PAGES, false, updateNothing(index));
      case 6 -> send(at, "a get", index, 2, true, get(index));
      case 7 ->
          send(at, "a point in time", index, nodes + 1 + 4 * PAGES, false, pointInTime(index));
      default -> send(at, "a refresh", index, 2 + IndexChanges.ROUND_TRIPS, true, refresh(index));
    }
  }

  private void send(
      Duration at,
      String name,
      String index,
      int roundTrips,
      boolean needsPrimary,
      Operation<Read> read) {
    Operation<ReadOf> identified =
        session -> {
          IndexMetadata known = session.state().index(index);
          return read.run(session).thenApply(answer -> new ReadOf(known.uuid(), answer));
        };
    requests.send(
        at,
        new Request<>(
            name, index, roundTrips, needsPrimary, identified, answer -> answer.read().errors()),
        timed -> {
          ReadOf answer = timed.outcome().value();
          if (answer != null
              && answer.read().errors().isEmpty()
              && indices.wasFilled(answer.uuid(), timed.at())) {
            results.count(FaultRunResults.Event.WHOLE_READS_OF_FIXED_DOCUMENTS, 1);
            results.require(
                answer.read().missing() == 0,
                "%s on [%s] at %s silently missed %d documents"
                    .formatted(name, index, timed.at(), answer.read().missing()));
          }
        });
  }

  private static Operation<Read> count(String index) {
    return map(
        parse("", true).over(SearchScope.of(index)),
        response -> found(response.hits().total(), response));
  }

  private static Operation<Read> search(String index) {
    return map(
        parse(", \"size\": 100, \"sort\": \"fixed\"", false).over(SearchScope.of(index)),
        response -> found(response.hits().hits().size(), response));
  }

  private static Operation<Read> scroll(String index) {
    return parse(", \"size\": " + PAGE, false)
        .then(request -> Scroll.open(SearchScope.of(index), request, KEEP_ALIVE))
        .then(page -> scrollOn(page, 0));
  }

  private static Operation<Read> scrollOn(Scroll.Page page, int before) {
    int hits = page.response().hits().hits().size();
    Read read = found(before + hits, page.response());
    return hits == 0 || !read.errors().isEmpty()
        ? session -> completedFuture(read)
        : Scroll.next(page.scrollId(), KEEP_ALIVE).then(next -> scrollOn(next, before + hits));
  }

  /** Pages with {@code search_after}, and closes the point in time after the last page. */
  private static Operation<Read> pointInTime(String index) {
    SearchScope scope = SearchScope.of(index);
    return parse("", true)
        .then(filter -> PointInTime.open(scope, filter, KEEP_ALIVE))
        .then(
            opened -> {
              long id = opened.pointInTime().lease().id();
              List<Failure> errors = CheckedRequests.errorsOf(opened.shards());
              return errors.isEmpty()
                  ? pageOn(scope.at(new PointInTimeReference(id, KEEP_ALIVE)), "", 0)
                  : close(id, new Read(FIXED_DOCUMENTS, errors));
            });
  }

  private static Operation<Read> pageOn(SearchScope scope, String searchAfter, int before) {
    JsonNode body =
        Json.parse("{%s, \"size\": %d, \"sort\": \"_doc\"%s}".formatted(QUERY, PAGE, searchAfter));
    return new ParseSearch(body, Map.of(SearchRequest.POINT_IN_TIME, ""), false)
        .over(scope)
        .then(
            response -> {
              List<Hit> hits = response.hits().hits();
              Read read = found(before + hits.size(), response);
              if (hits.isEmpty() || !read.errors().isEmpty()) {
                return close(Objects.requireNonNull(scope.pointInTime()).id(), read);
              }
              return pageOn(
                  scope,
                  ", \"search_after\": " + hits.get(hits.size() - 1).json().path("sort"),
                  before + hits.size());
            });
  }

  private static Operation<Read> close(long pointInTime, Read read) {
    return map(
        SearchContext.close(SearchContext.Kind.POINT_IN_TIME, List.of(pointInTime)),
        closed -> read);
  }

  private static Operation<Read> updateNothing(String index) {
    Rewrite noop =
        new Rewrite.InPlace(Script.parse(Json.parse("\"ctx.op = 'noop'\""), StoredScripts.NONE));
    ByQuery.Batching batching = new ByQuery.Batching(PAGE, Long.MAX_VALUE, false, false);
    return map(
        parse("", true)
            .then(
                request ->
                    new ByQuery(
                        SearchScope.of(index), request.selection().query(), noop, batching, null)),
        response -> new Read(FIXED_DOCUMENTS - response.noops(), List.of()));
  }

  private Operation<Read> get(String index) {
    DocumentAddress address =
        new DocumentAddress(
            index, null, IndexChanges.fixedId(random.nextInt(FIXED_DOCUMENTS)), null);
    return map(
        new Get(address, random.nextBoolean(), false, null),
        result -> new Read(result.document() == null ? 1 : 0, List.of()));
  }

  private static Operation<Read> refresh(String index) {
    return map(
        Broadcast.of(IndexPattern.of(index), new StoreTask.Refresh()),
        parts ->
            new Read(
                0,
                parts.stream()
                    .map(part -> part.outcome().failure())
                    .filter(Objects::nonNull)
                    .toList()));
  }

  private static ParseSearch parse(String options, boolean countOnly) {
    return new ParseSearch(Json.parse("{" + QUERY + options + "}"), Map.of(), countOnly);
  }

  private static Read found(long documents, SearchResponse response) {
    return new Read(FIXED_DOCUMENTS - documents, CheckedRequests.errorsOf(response));
  }

  private static <R> Operation<Read> map(Operation<R> operation, Function<R, Read> view) {
    return session -> operation.run(session).thenApply(view);
  }
}
