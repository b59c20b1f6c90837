package dev.shardlab.rest;

import static dev.shardlab.rest.RestRequest.INDICES_OPTIONS;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.operation.Operation;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.operation.PointInTimeReference;
import dev.shardlab.operation.Preference;
import dev.shardlab.operation.Scroll;
import dev.shardlab.operation.SearchContext;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.search.SearchReducer;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.time.Durations;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code _search}, {@code _count} and scrolling. */
record SearchHandlers(Cluster cluster) {
  static final String STYLE = "typed_keys rest_total_hits_as_int";
  static final String SCOPE =
      INDICES_OPTIONS
          + " routing preference request_cache allow_partial_search_results search_type pre_filter_shard_size";

  /** These tune how a real cluster spreads its work, and cannot change an answer. */
  static final String WITHOUT_EFFECT = "max_concurrent_shard_requests ccs_minimize_roundtrips";

  void register(Router router) {
    boolean typed = cluster.options().engine().has(RestTraits.MAPPING_TYPES);
    String inUrl = String.join(" ", SearchRequest.PARAMETERS);
    router
        .add(
            "GET POST /_search /{index}/_search" + (typed ? " /{index}/{type}/_search" : ""),
            this::search,
            inUrl,
            STYLE,
            SCOPE,
            WITHOUT_EFFECT,
            TermsReduce.PARAMETER,
            "scroll batched_reduce_size")
        .lacks(
            "include_named_queries_score=false search_pipeline=_none verbose_pipeline=false",
            "phase_took=false cancel_after_time_interval force_synthetic_source=false");
    router.add(
        "GET POST /_count /{index}/_count" + (typed ? " /{index}/{type}/_count" : ""),
        this::count,
        INDICES_OPTIONS,
        "routing preference min_score terminate_after",
        RestRequest.QUERY_STRING);
    String scrollPaths = "/_search/scroll /_search/scroll/{scroll_id}";
    router.add(
        "GET POST " + scrollPaths, this::nextPage, "scroll scroll_id rest_total_hits_as_int");
    router.add("DELETE " + scrollPaths, this::clearScroll, "scroll_id");
  }

  /** A search with this body. A point in time in it goes into the scope. */
  static PreparedRequest.SearchItem read(
      RestRequest request, JsonNode body, Map<String, String> parameters) {
    SearchScope scope = scope(request, body.hasNonNull("knn") && body.has("query"));
    JsonNode pit = body.get(SearchRequest.POINT_IN_TIME);
    if (pit == null) {
      return new PreparedRequest.SearchItem(scope, new ParseSearch(body, parameters, false));
    }
    Map<String, String> marked = new HashMap<>(parameters);
    marked.put(SearchRequest.POINT_IN_TIME, "");
    return new PreparedRequest.SearchItem(
        scope.at(PointInTimeHandlers.reference(pit, request)),
        new ParseSearch(((ObjectNode) body).without(SearchRequest.POINT_IN_TIME), marked, false));
  }

  /** The fields of a response, for a caller that writes the object around them. */
  static void writeFields(
      SearchResponse response, SearchScope scope, SearchResponse.Style style, JsonGenerator json)
      throws IOException {
    PointInTimeReference pointInTime = scope.pointInTime();
    if (pointInTime != null) {
      json.writeStringField("pit_id", ContextIds.encode(pointInTime.id()));
    }
    response.writeFields(json, style, null);
  }

  static SearchScope scope(RestRequest request) {
    return scope(request, false);
  }

  /**
   * @param scoresGlobally whether statistics are gathered from all shards, whatever the search type
   */
  private static SearchScope scope(RestRequest request, boolean scoresGlobally) {

    String type = request.string("search_type", "query_then_fetch");
    if (!type.equals("query_then_fetch") && !type.equals("dfs_query_then_fetch")) {
      throw EngineException.illegalArgument("No search type for [" + type + "]");
    }

    return new SearchScope(
        request.indices(),
        request.list("type"),
        request.list("routing"),
        Preference.parse(request.string("preference", "")),
        request.has("request_cache") ? request.flag("request_cache", false) : null,
        request.has("allow_partial_search_results")
            ? request.flag("allow_partial_search_results", false)
            : null,
        request.integer("batched_reduce_size", SearchReducer.DEFAULT_BATCH_SIZE),
        request.has("pre_filter_shard_size") ? request.integer("pre_filter_shard_size", 0) : null,
        scoresGlobally || type.equals("dfs_query_then_fetch"),
        request.has(TermsReduce.PARAMETER)
            ? TermsReduce.parse(request.string(TermsReduce.PARAMETER, ""))
            : TermsReduce.STOCK,
        null);
  }

  static SearchResponse.Style style(RestRequest request, Engine engine) {
    return new SearchResponse.Style(
        engine, request.flag("typed_keys", false), request.flag("rest_total_hits_as_int", false));
  }

  Answer search(RestRequest request) {
    PreparedRequest.SearchItem search = read(request, request.json(), request.parameters());
    SearchScope scope = search.scope();
    SearchResponse.Style style = style(request, cluster.options().engine());
    ParseSearch parse = search.parse();
    if (request.has("scroll")) {
      if (scope.termsReduce() != TermsReduce.STOCK) {
        throw EngineException.unsupported("[terms_reduce] in a scroll");
      }
      Duration keepAlive = Durations.parse(request.string("scroll", ""), "scroll");
      return answer(
          cluster.execute(
              parse.within(scope).then(parsed -> Scroll.open(scope, parsed, keepAlive)),
              request.caller().hangUp()),
          style);
    }
    SearchResponse response = cluster.execute(parse.over(scope), request.caller().hangUp());
    return new Answer.Streamed(
        200,
        json -> {
          json.writeStartObject();
          writeFields(response, scope, style, json);
          json.writeEndObject();
        });
  }

  private Answer count(RestRequest request) {
    SearchResponse response =
        cluster.execute(
            new ParseSearch(request.json(), request.parameters(), true).over(scope(request)),
            request.caller().hangUp());
    ObjectNode json =
        Json.object().put("terminated_early", response.progress().terminatedEarly()).removeNulls();
    return Answer.ok(
        json.put("count", response.hits().total()).set("_shards", response.shards().toJson()));
  }

  private Answer nextPage(RestRequest request) {
    Operation<Scroll.Page> next =
        Options.read(
            "scroll",
            "illegal_argument_exception",
            request.json(),
            body -> {
              String id = body.string("scroll_id", request.string("scroll_id", ""));
              String keepAlive = body.string("scroll", request.string("scroll", "0"));
              if (id.isEmpty()) {
                throw EngineException.validation("scrollId is missing");
              }
              return Scroll.next(ContextIds.ofScroll(id), Durations.parse(keepAlive, "scroll"));
            });
    return answer(
        cluster.execute(next, request.caller().hangUp()),
        style(request, cluster.options().engine()));
  }

  private Answer clearScroll(RestRequest request) {
    List<String> inBody =
        Options.read(
            "clear scroll",
            "illegal_argument_exception",
            request.json(),
            body -> body.strings("scroll_id"));
    List<String> ids = inBody.isEmpty() ? request.list("scroll_id") : inBody;
    if (ids.isEmpty()) {
      throw EngineException.validation("no scroll ids specified");
    }
    boolean all = ids.equals(List.of("_all"));
    int freed =
        cluster
            .execute(
                SearchContext.close(
                    SearchContext.Kind.SCROLL,
                    all ? List.of() : ids.stream().map(ContextIds::ofScroll).toList()))
            .stream()
            .mapToInt(scroll -> scroll.targets().size())
            .sum();
    return Answer.of(
        freed == 0 && !all ? 404 : 200,
        Json.object().put("succeeded", true).put("num_freed", freed));
  }

  private static Answer answer(Scroll.Page page, SearchResponse.Style style) {
    String id = ContextIds.encode(page.scrollId());
    return new Answer.Streamed(200, json -> page.response().write(json, style, id));
  }
}
