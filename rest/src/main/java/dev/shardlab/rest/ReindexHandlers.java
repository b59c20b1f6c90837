package dev.shardlab.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.operation.ByQuery;
import dev.shardlab.operation.ByQueryResponse;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.operation.Rewrite;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.query.Query;
import dev.shardlab.script.Script;
import dev.shardlab.shard.Write;
import dev.shardlab.shard.WriteOutcome;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code _reindex}, {@code _update_by_query} and {@code _delete_by_query}. */
record ReindexHandlers(Cluster cluster, Tasks tasks) {
  /** The last two spread a real cluster's work, and have no effect. */
  private static final String COMMON =
      "refresh max_docs wait_for_completion timeout wait_for_active_shards requests_per_second slices scroll";

  private static final String BY_QUERY = "conflicts scroll_size routing preference search_timeout";

  void register(Router router) {
    boolean typed = cluster.options().engine().has(RestTraits.MAPPING_TYPES);
    router.add(
        "POST /_reindex",
        request -> run(request, Task.Kind.REINDEX, body -> reindex(request, body)),
        COMMON);
    for (Task.Kind kind : List.of(Task.Kind.UPDATE_BY_QUERY, Task.Kind.DELETE_BY_QUERY)) {
      String name = kind.api();
      boolean deletes = kind == Task.Kind.DELETE_BY_QUERY;
      router
          .add(
              "POST /{index}/_" + name + (typed ? " /{index}/{type}/_" + name : ""),
              request -> run(request, kind, body -> inPlace(request, body, deletes)),
              COMMON,
              BY_QUERY,
              RestRequest.INDICES_OPTIONS,
              RestRequest.QUERY_STRING,
              "request_cache search_type stats version",
              deletes ? "" : "pipeline")
          .lacks(
              "_source=true _source_excludes _source_includes from size sort terminate_after",
              "pipeline=_none version_type=internal");
    }
  }

  private Answer run(RestRequest request, Task.Kind kind, Function<Options, ByQuery> reader) {
    ByQuery operation = Options.read(kind.api(), Options.X_CONTENT, request.json(), reader);
    boolean waits = request.flag("wait_for_completion", true);
    Task task =
        tasks.start(
            kind,
            describe(kind, operation),
            operation,
            TaskHandlers.requestsPerSecond(request),
            !waits);
    if (!waits) {
      return Answer.ok(Json.object().put("task", task.id()));
    }
    ByQueryResponse response = task.result().join();
    ObjectNode json = task.toJson(response, cluster.options().engine());
    if (kind != Task.Kind.REINDEX) {
      json.remove(
          kind == Task.Kind.DELETE_BY_QUERY ? List.of("created", "updated") : List.of("created"));
    }
    return Answer.of(
        response.failures().stream().mapToInt(WriteOutcome::status).max().orElse(200), json);
  }

  private static String describe(Task.Kind kind, ByQuery operation) {
    List<String> from = operation.scope().indices().expressions();
    return operation.rewrite() instanceof Rewrite.Copy copy
        ? "reindex from " + from + " to [" + copy.destination() + "]"
        : kind.api().replace('_', '-') + " " + from;
  }

  private ByQuery inPlace(RestRequest request, Options body, boolean deletes) {
    body.unsupported("slice", "sort");
    // Clients spell out what the search behind a deletion need not fetch.
    JsonNode source = body.node("_source");
    if (!deletes && source != null && !source.equals(BooleanNode.TRUE)) {
      body.unsupported("_source");
    }
    if (deletes && !body.has("query") && !request.has("q")) {
      throw EngineException.validation("query is missing");
    }
    Rewrite rewrite = deletes ? new Rewrite.Delete() : new Rewrite.InPlace(script(body));
    return new ByQuery(
        SearchHandlers.scope(request),
        query(request, body),
        rewrite,
        batching(request, body, request.integer("scroll_size", ByQuery.DEFAULT_BATCH_SIZE)),
        request.string("pipeline"));
  }

  private ByQuery reindex(RestRequest request, Options body) {
    ByQuery operation =
        body.object(
            "source",
            source -> {
              source.unsupported("remote", "slice", "sort", "runtime_mappings");
              List<String> indices =
                  source.strings("index").stream().map(request::resolve).toList();
              SourceFilter fields =
                  source.has("_source")
                      ? SourceFilter.parse(source.required("_source"))
                      : SourceFilter.ALL;
              Rewrite copy =
                  body.object(
                      "dest", destination -> copy(request, destination, fields, script(body)));
              if (indices.isEmpty() || copy == null) {
                throw EngineException.validation(
                    copy == null
                        ? "index must be specified"
                        : "use _all if you really want to copy from all existing indexes");
              }
              return new ByQuery(
                  SearchScope.of(String.join(",", indices)),
                  query(request, source),
                  copy,
                  batching(request, body, source.integer("size", ByQuery.DEFAULT_BATCH_SIZE)),
                  body.required("dest").path("pipeline").textValue());
            });
    if (operation == null) {
      throw EngineException.validation(
          "use _all if you really want to copy from all existing indexes");
    }
    return operation;
  }

  private static Rewrite copy(
      RestRequest request, Options destination, SourceFilter fields, @Nullable Script script) {
    destination.string("pipeline"); // The caller takes it.

    Rewrite.Copy.Mode versioned =
        switch (destination.string("version_type", "internal")) {
          case "internal" -> Rewrite.Copy.Mode.OVERWRITE;
          case "external", "external_gt" -> Rewrite.Copy.Mode.EXTERNAL;
          case "external_gte" -> Rewrite.Copy.Mode.EXTERNAL_GTE;
          default ->
              throw destination.invalid("version_type", "internal, external or external_gte");
        };
    boolean creates =
        WriteOptions.action(destination.string("op_type", "index")) == Write.Action.CREATE;
    String routing = destination.string("routing", "keep");
    return new Rewrite.Copy(
        request.resolve(destination.requiredString("index")),
        creates ? Rewrite.Copy.Mode.CREATE : versioned,
        routing,
        fields,
        script);
  }

  private static ByQuery.Batching batching(RestRequest request, Options body, int batchSize) {
    String conflicts = request.string("conflicts", body.string("conflicts", "abort"));
    if (!conflicts.equals("abort") && !conflicts.equals("proceed")) {
      throw EngineException.illegalArgument(
          "conflicts may only be \"proceed\" or \"abort\" but was [" + conflicts + "]");
    }
    long maxDocuments =
        request.wholeNumber(
            "max_docs", body.wholeNumber("max_docs", body.wholeNumber("size", Long.MAX_VALUE)));
    return new ByQuery.Batching(
        batchSize, maxDocuments, conflicts.equals("proceed"), request.flag("refresh", false));
  }

  private Query query(RestRequest request, Options options) {
    ObjectNode search = Json.object();
    if (options.has("query")) {
      search.set("query", options.required("query"));
    }
    return cluster.execute(new ParseSearch(search, request.parameters(), true)).selection().query();
  }

  private @Nullable Script script(Options body) {
    return body.has("script")
        ? Script.parse(body.required("script"), cluster.state().scripts())
        : null;
  }
}
