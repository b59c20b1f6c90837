package dev.shardlab.rest;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.operation.Attempt;
import dev.shardlab.operation.Operation;
import dev.shardlab.operation.Parallel;
import dev.shardlab.operation.Search;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.search.SearchResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** {@code _msearch}: its searches run side by side, and each has a status of its own. */
record MultiSearchHandler(Cluster cluster) {

  private static final int MAX_CONCURRENCY = 64;
  private static final int MAX_SEARCHES = 100_000;

  /** What a header may set beside its indices, with the meaning of the URL parameter. */
  private static final List<String> HEADER_OPTIONS =
      List.of((SearchHandlers.SCOPE + " " + SearchHandlers.WITHOUT_EFFECT).split(" "));

  void register(Router router) {
    boolean typed = cluster.options().engine().has(RestTraits.MAPPING_TYPES);
    router.add(
        "GET POST /_msearch /{index}/_msearch" + (typed ? " /{index}/{type}/_msearch" : ""),
        this::handle,
        SearchHandlers.STYLE,
        SearchHandlers.SCOPE,
        SearchHandlers.WITHOUT_EFFECT,
        "max_concurrent_searches");
  }

  private Answer handle(RestRequest request) {
    PreparedRequest.Searches searches = read(request, cluster.options().engine());
    return run(request, searches, searches.all().stream().map(this::parse).toList());
  }

  /** For lines that stand for searches. One that cannot be read fails alone. */
  Answer handleEachAlone(RestRequest request, UnaryOperator<JsonNode> toSearch) {
    List<Operation<SearchResponse>> parsed = new ArrayList<>();
    PreparedRequest.Searches searches =
        read(
            request,
            cluster.options().engine(),
            (one, line) -> {
              try {
                PreparedRequest.SearchItem search =
                    SearchHandlers.read(one, toSearch.apply(line), request.parameters());
                parsed.add(parse(search));
                return search;
              } catch (EngineException e) {
                parsed.add(session -> CompletableFuture.failedFuture(e));
                return SearchHandlers.read(one, Json.object(), request.parameters());
              }
            });
    return run(request, searches, parsed);
  }

  private Answer run(
      RestRequest request,
      PreparedRequest.Searches searches,
      List<Operation<SearchResponse>> parsed) {
    long startMillis = cluster.options().clock().millis();
    SearchResponse.Style style = SearchHandlers.style(request, cluster.options().engine());
    List<Attempt<SearchResponse>> results =
        cluster.execute(new Parallel<>(parsed, searches.concurrency()), request.caller().hangUp());
    return new Answer.Streamed(
        200,
        json -> {
          json.writeStartObject();
          json.writeNumberField("took", cluster.options().clock().millis() - startMillis);
          json.writeArrayFieldStart("responses");
          for (int place = 0; place < results.size(); place++) {
            write(results.get(place), searches.all().get(place).scope(), style, json);
          }
          json.writeEndArray();
          json.writeEndObject();
        });
  }

  private Operation<SearchResponse> parse(PreparedRequest.SearchItem asked) {
    try {
      return new Search(asked.scope(), cluster.execute(asked.parse()));
    } catch (EngineException e) {
      if (!e.isInQueryPhase()) {
        throw e;
      }
      return session -> CompletableFuture.failedFuture(e);
    }
  }

  private static void write(
      Attempt<SearchResponse> result,
      SearchScope scope,
      SearchResponse.Style style,
      JsonGenerator json)
      throws IOException {
    if (result.value() == null) {
      Json.write(ErrorResponses.body(requireNonNull(result.failure())), json);
      return;
    }
    json.writeStartObject();
    SearchHandlers.writeFields(result.value(), scope, style, json);
    json.writeNumberField("status", 200);
    json.writeEndObject();
  }

  static PreparedRequest.Searches read(RestRequest request, Engine engine) {
    return read(
        request, engine, (one, line) -> SearchHandlers.read(one, line, request.parameters()));
  }

  private static PreparedRequest.Searches read(
      RestRequest request,
      Engine engine,
      BiFunction<RestRequest, JsonNode, PreparedRequest.SearchItem> reader) {
    int concurrency = request.integer("max_concurrent_searches", Parallel.SEARCHES_AT_ONCE);
    if (concurrency < 1) {
      throw EngineException.illegalArgument("maxConcurrentSearchRequests must be positive");
    }

    NdjsonLines lines = new NdjsonLines(request.requiredBody(), "msearch");
    List<PreparedRequest.SearchItem> searches = new ArrayList<>();
    if (request.body()[0] == '\n' && engine.has(RestTraits.DROPS_EMPTY_FIRST_LINE)) {
      lines.next();
    }
    while (lines.hasNext()) {
      if (searches.size() == MAX_SEARCHES) {
        throw EngineException.validation(
            "[_msearch] takes at most [" + MAX_SEARCHES + "] searches");
      }
      RestRequest one =
          Options.read(
              "msearch header",
              "illegal_argument_exception",
              lines.nextJson(),
              header -> withHeader(request, header, engine));
      if (lines.hasNext()) {
        searches.add(reader.apply(one, lines.nextJson()));
      }
    }
    if (searches.isEmpty()) {
      throw EngineException.validation("no requests added");
    }
    return new PreparedRequest.Searches(searches, Math.min(concurrency, MAX_CONCURRENCY));
  }

  private static RestRequest withHeader(RestRequest request, Options header, Engine engine) {
    Map<String, String> parameters = new HashMap<>();
    for (String name : HEADER_OPTIONS) {
      if (header.has(name)) {
        parameters.put(name, String.join(",", header.strings(name)));
      }
    }
    for (String name : List.of("index", "indices")) {
      if (header.has(name)) {
        parameters.put("index", String.join(",", header.strings(name)));
      }
    }
    if (engine.has(RestTraits.MAPPING_TYPES)) {
      parameters.put("type", String.join(",", header.strings("type")));
    }
    return request.with(parameters);
  }
}
