package dev.shardlab.rest;

import static dev.shardlab.operation.SearchContext.Kind.POINT_IN_TIME;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.PointInTimeTraits;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.engine.Trait;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.operation.PointInTime;
import dev.shardlab.operation.PointInTimeReference;
import dev.shardlab.operation.SearchContext;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.time.Durations;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Opening, listing and closing points in time, at each engine's own paths. */
record PointInTimeHandlers(Cluster cluster) {
  private static final String OPENING =
      RestRequest.INDICES_OPTIONS + " keep_alive routing preference ";

  /** OpenSearch's {@code point_in_time.init.keep_alive}. */
  private static final Duration SHORTEST_IN_OPENSEARCH = Duration.ofSeconds(30);

  void register(Router router) {
    if (has(PointInTimeTraits.OPENSEARCH_API)) {
      router.add(
          "POST /{index}/_search/point_in_time",
          this::create,
          OPENING,
          "allow_partial_pit_creation");
      router.add("GET /_search/point_in_time/_all", request -> list());
      router.add("DELETE /_search/point_in_time", this::delete);
      router.add("DELETE /_search/point_in_time/_all", request -> delete(List.of()));
    } else {
      router.add(
          "POST /_pit /{index}/_pit",
          this::open,
          OPENING,
          "max_concurrent_shard_requests",
          has(PointInTimeTraits.OPENS_WITH_OPTIONS) ? "allow_partial_search_results" : "");
      router.add("DELETE /_pit", this::close);
    }
    if (has(RestTraits.MAPPING_TYPES)) {
      // Clients try OpenSearch's path to tell the engines apart, and it is a document's here.
      router.add(
          "POST /{index}/_search/point_in_time",
          request -> {
            throw EngineException.badRequest(
                "parse_exception",
                "request body is required: this path names a document, and [_pit] opens a point in time");
          },
          OPENING);
    }
  }

  /**
   * The {@code pit} of a search's body, after checking that the URL leaves the choice of shards to
   * it.
   */
  static PointInTimeReference reference(JsonNode pit, RestRequest request) {
    if (!pit.isObject()) {
      throw EngineException.parsing("[pit] must be an object");
    }
    PointInTimeReference reference =
        Options.read(
            "pit",
            Options.X_CONTENT,
            pit,
            options ->
                new PointInTimeReference(
                    ContextIds.ofPointInTime(options.requiredString("id")),
                    options.parsing(
                        () -> Durations.parse(options.string("keep_alive", "0"), "keep_alive"))));
    refuseIf(!request.list("index").isEmpty(), "indices");
    refuseIf(!request.indices().equals(IndexPattern.of(List.of())), "indicesOptions");
    refuseIf(request.has("routing"), "routing");
    refuseIf(request.has("preference"), "preference");
    refuseIf(request.flag("ccs_minimize_roundtrips", false), "ccs_minimize_roundtrips");
    if (request.has("scroll")) {
      throw EngineException.validation("using [point in time] is not allowed in a scroll context");
    }
    return reference;
  }

  private static void refuseIf(boolean given, String name) {
    if (given) {
      throw EngineException.validation("[" + name + "] cannot be used with point in time");
    }
  }

  private Answer open(RestRequest request) {
    if (!request.has("index")) {
      throw EngineException.validation("[index] is not specified");
    }
    boolean hasOptions = has(PointInTimeTraits.OPENS_WITH_OPTIONS);
    if (!hasOptions && request.body().length > 0) {
      throw EngineException.illegalArgument("request [POST _pit] does not support having a body");
    }
    JsonNode indexFilter =
        Options.read(
            "open_point_in_time_request",
            Options.X_CONTENT,
            request.json(),
            body ->
                Json.object().<ObjectNode>set("query", body.node("index_filter")).removeNulls());
    PointInTime.Opened opened =
        open(
            request,
            request.flag("allow_partial_search_results", false),
            indexFilter,
            keepAlive(request));
    ObjectNode json = Json.object().put("id", idOf(opened.pointInTime()));
    return Answer.ok(hasOptions ? json.set("_shards", opened.shards().toJson()) : json);
  }

  /** OpenSearch does not read the body. */
  private Answer create(RestRequest request) {
    Duration keepAlive = Collections.max(List.of(keepAlive(request), SHORTEST_IN_OPENSEARCH));
    if (request.indices().indices(cluster.state()).isEmpty()) {
      throw EngineException.illegalArgument("no index matches [" + request.variable("index") + "]");
    }
    PointInTime.Opened opened =
        open(request, request.flag("allow_partial_pit_creation", true), Json.object(), keepAlive);
    ObjectNode json =
        Json.object()
            .put("pit_id", idOf(opened.pointInTime()))
            .set("_shards", opened.shards().toJson());
    return Answer.ok(json.put("creation_time", opened.pointInTime().creationMillis()));
  }

  private PointInTime.Opened open(
      RestRequest request, boolean allowPartial, JsonNode indexFilter, Duration keepAlive) {
    SearchScope scope =
        SearchHandlers.scope(
            request.with(Map.of("allow_partial_search_results", String.valueOf(allowPartial))));
    return cluster.execute(
        new ParseSearch(indexFilter, Map.of(), true)
            .then(filter -> PointInTime.open(scope, filter, keepAlive)));
  }

  private static Duration keepAlive(RestRequest request) {
    if (!request.has("keep_alive")) {
      throw EngineException.validation("[keep_alive] is not specified");
    }
    return Durations.parse(request.string("keep_alive", ""), "keep_alive");
  }

  private Answer list() {
    ArrayNode pits = Json.array();
    for (SearchContext context : cluster.execute(session -> session.listContexts(POINT_IN_TIME))) {
      if (context.targets().stream()
          .allMatch(target -> target.shard().indexIn(cluster.state()) == null)) {
        continue; // It went with its indices.
      }
      pits.addObject()
          .put("pit_id", idOf(context))
          .put("creation_time", ((PointInTime) context).creationMillis())
          .put("keep_alive", context.lease().keepAlive().toMillis());
    }
    return Answer.ok(Json.object().set("pits", pits));
  }

  /** Shards that had failed, or whose index has been deleted, have nothing left to free. */
  private Answer close(RestRequest request) {
    long id =
        ContextIds.ofPointInTime(
            Options.read(
                "close point in time",
                "illegal_argument_exception",
                request.requiredJson(),
                body -> body.requiredString("id")));
    List<SearchContext> closed = cluster.execute(SearchContext.close(POINT_IN_TIME, List.of(id)));
    ClusterState state = cluster.state();
    List<SearchScope.Target> shards = closed.isEmpty() ? List.of() : closed.get(0).targets();
    long freed =
        shards.stream()
            .filter(target -> !target.nodes().isEmpty() && target.shard().indexIn(state) != null)
            .count();
    boolean succeeded = !closed.isEmpty() && freed == shards.size();
    return Answer.of(
        succeeded || freed > 0 ? 200 : 404,
        Json.object().put("succeeded", succeeded).put("num_freed", freed));
  }

  private Answer delete(RestRequest request) {
    List<String> ids =
        Options.read(
            "delete point in time",
            "illegal_argument_exception",
            request.json(),
            body -> body.strings("pit_id"));
    if (ids.isEmpty()) {
      throw EngineException.validation("no pit ids specified");
    }
    return delete(
        ids.equals(List.of("_all"))
            ? List.of()
            : ids.stream().map(ContextIds::ofPointInTime).toList());
  }

  /** All of them if there is no id. One that was closed before counts as a success. */
  private Answer delete(List<Long> ids) {
    List<SearchContext> closed = cluster.execute(SearchContext.close(POINT_IN_TIME, ids));
    ArrayNode pits = Json.array();
    Stream.concat(
            ids.stream().map(ContextIds::encode), closed.stream().map(PointInTimeHandlers::idOf))
        .distinct()
        .forEach(id -> pits.addObject().put("successful", true).put("pit_id", id));
    return Answer.ok(Json.object().set("pits", pits));
  }

  private static String idOf(SearchContext context) {
    return ContextIds.encode(context.lease().id());
  }

  private boolean has(Trait trait) {
    return cluster.options().engine().has(trait);
  }
}
