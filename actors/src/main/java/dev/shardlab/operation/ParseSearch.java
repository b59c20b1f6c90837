package dev.shardlab.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.query.ParseContext;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.search.TermsLookup;
import dev.shardlab.shard.DocumentAddress;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Turns a body and URL parameters into a request, with stored scripts and looked-up terms in it.
 */
public record ParseSearch(JsonNode body, Map<String, String> parameters, boolean countOnly)
    implements Operation<SearchRequest> {
  @Override
  public CompletableFuture<SearchRequest> run(Session session) {
    if (TermsLookup.within(body).isEmpty()) {
      return completedFuture(parse(body, session.parseContext()));
    }
    JsonNode filled = body.deepCopy();
    return Futures.forEach(TermsLookup.within(filled), lookup -> fill(session, lookup))
        .thenApply(done -> parse(filled, session.parseContext()));
  }

  /** Parses and then searches. */
  public Operation<SearchResponse> over(SearchScope scope) {
    return then(request -> new Search(scope, request));
  }

  /**
   * Throws what {@link #run} would for a malformed request, unless that takes a look-up of terms.
   */
  public void check(ParseContext context) {
    if (TermsLookup.within(body).isEmpty()) {
      parse(body, context);
    }
  }

  private SearchRequest parse(JsonNode json, ParseContext context) {
    return countOnly
        ? SearchRequest.count(json, parameters, context)
        : SearchRequest.parse(json, parameters, context);
  }

  private static CompletableFuture<Void> fill(Session session, TermsLookup lookup) {
    Get get =
        new Get(
            new DocumentAddress(lookup.index(), null, lookup.id(), lookup.routing()),
            true,
            false,
            null);
    return get.run(session)
        .thenAccept(
            found -> lookup.fill(found.document() == null ? null : found.document().source()));
  }
}
