package dev.shardlab.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.network.Failure;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.knn.KnnSection;
import dev.shardlab.search.DocumentLookup;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.segment.StoredDocument;
import dev.shardlab.shard.DocumentAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns a body and URL parameters into a request, with stored scripts and looked-up documents in
 * it.
 */
public record ParseSearch(JsonNode body, Map<String, String> parameters, boolean countOnly)
    implements Operation<SearchRequest> {
  @Override
  public CompletableFuture<SearchRequest> run(Session session) {
    return run(session, null);
  }

  /** The same for a search of these shards, where some queries first look for documents. */
  public Operation<SearchRequest> within(SearchScope scope) {
    return session -> run(session, scope);
  }

  /** Parses and then searches. */
  public Operation<SearchResponse> over(SearchScope scope) {
    return within(scope).then(request -> new Search(scope, request));
  }

  /** Throws what {@link #run} would for a malformed request, unless that takes a look-up. */
  public void check(ParseContext context) {
    if (!needsLookups() && !KnnSection.isIn(body, context.engine())) {
      parse(body, context);
    }
  }

  private boolean needsLookups() {
    return !DocumentLookup.within(body, () -> List.of("")).isEmpty();
  }

  private CompletableFuture<SearchRequest> run(Session session, @Nullable SearchScope scope) {
    if (!needsLookups()) {
      return findNeighboursAndParse(body, session, scope);
    }
    JsonNode filled = body.deepCopy();
    Supplier<List<String>> searched =
        () ->
            scope == null
                ? List.of()
                : scope.targets(session).stream()
                    .map(target -> target.shard().index())
                    .distinct()
                    .toList();
    return Futures.forEach(DocumentLookup.within(filled, searched), lookup -> fill(session, lookup))
        .thenCompose(done -> findNeighboursAndParse(filled, session, scope));
  }

  private CompletableFuture<SearchRequest> findNeighboursAndParse(
      JsonNode json, Session session, @Nullable SearchScope scope) {
    return scope == null || countOnly || !KnnSection.isIn(json, session.engine())
        ? completedFuture(parse(json, session.parseContext()))
        : new FindNeighbours(scope, json, parameters)
            .run(session)
            .thenApply(rewritten -> parse(rewritten, session.parseContext()));
  }

  private SearchRequest parse(JsonNode json, ParseContext context) {
    return countOnly
        ? SearchRequest.count(json, parameters, context)
        : SearchRequest.parse(json, parameters, context);
  }

  private static CompletableFuture<Void> fill(Session session, DocumentLookup lookup) {
    Get get =
        new Get(
            new DocumentAddress(lookup.index(), null, lookup.id(), lookup.routing()),
            true,
            false,
            null);
    return Futures.attempt(() -> get.run(session))
        .thenAccept(
            attempt -> {
              Failure failure = attempt.failure();
              if (failure != null
                  && !(lookup.optional() && failure.toException().status() == 404)) {
                throw failure.toException();
              }
              StoredDocument found = attempt.value() == null ? null : attempt.value().document();
              lookup.filler().accept(found == null ? null : found.source());
            });
  }
}
