package dev.shardlab.rest;

import static dev.shardlab.rest.RestRequest.TIMEOUTS;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.IndexNames;

/**
 * Listing and deleting what cannot be created here, such as snapshots. Test suites clean up with
 * these calls, and get the answers of an engine that has none.
 */
record AbsentResourceHandlers(Engine engine) {
  void register(Router router) {
    router.add("GET /_snapshot /_snapshot/{repository}", this::repositories, TIMEOUTS, "local");
    router.add(
        "DELETE /_snapshot/{repository}", AbsentResourceHandlers::deleteRepositories, TIMEOUTS);
    router.add(
        "GET /_snapshot/_status",
        request -> emptyList("snapshots"),
        TIMEOUTS,
        "ignore_unavailable");
    router.add(
        "GET /_data_stream /_data_stream/{name}",
        AbsentResourceHandlers::dataStreams,
        TIMEOUTS,
        "expand_wildcards include_defaults verbose");
    UnsupportedApis.register(router, "GET", "_data_stream/_stats", "expand_wildcards");
    UnsupportedApis.register(router, "GET", "_ingest/pipeline/_simulate", "verbose");
    router.add(
        "DELETE /_data_stream/{name}", this::deleteDataStreams, TIMEOUTS, "expand_wildcards");
    router.add(
        "GET /_ingest/pipeline /_ingest/pipeline/{id}",
        request -> Answer.of(404, Json.object()),
        TIMEOUTS,
        "summary");
    router.add("DELETE /_ingest/pipeline/{id}", request -> Answer.acknowledged(), TIMEOUTS);
    router.add("GET /_cluster/pending_tasks", request -> emptyList("tasks"), TIMEOUTS, "local");
    router
        .add(
            "GET /_tasks",
            AbsentResourceHandlers::tasks,
            TIMEOUTS,
            "actions detailed group_by nodes parent_task_id")
        .lacks("wait_for_completion=false");
    router.add("GET /_remote/info", request -> Answer.ok(Json.object()));
  }

  private Answer repositories(RestRequest request) {
    String name = request.string("repository", "_all");
    boolean mayMiss = name.contains("*") && engine.has(RestTraits.REPOSITORY_PATTERN_MAY_MISS);
    if (!name.equals("_all") && !name.equals("*") && !mayMiss) {
      throw missingRepository(name);
    }
    return Answer.ok(Json.object());
  }

  private static Answer deleteRepositories(RestRequest request) {
    if (!request.variable("repository").equals("*")) {
      throw missingRepository(request.variable("repository"));
    }
    return Answer.acknowledged();
  }

  private static Answer dataStreams(RestRequest request) {
    requirePatterns(request);
    return emptyList("data_streams");
  }

  private Answer deleteDataStreams(RestRequest request) {
    if (!engine.has(RestTraits.DELETES_MISSING_DATA_STREAM)) {
      requirePatterns(request);
    }
    return Answer.acknowledged();
  }

  private static void requirePatterns(RestRequest request) {
    for (String name : request.list("name")) {
      if (!name.contains("*") && !name.equals("_all")) {
        throw IndexNames.notFound(name);
      }
    }
  }

  /** No request outlives its response, and those in flight are not listed. */
  private static Answer tasks(RestRequest request) {
    return switch (request.string("group_by", "nodes")) {
      case "nodes" -> Answer.ok(Json.object().set("nodes", Json.object()));
      case "parents" -> Answer.ok(Json.object().set("tasks", Json.object()));
      case "none" -> emptyList("tasks");
      default ->
          throw EngineException.illegalArgument(
              "[group_by] must be one of [nodes], [parents] or [none]");
    };
  }

  private static EngineException missingRepository(String name) {
    return new EngineException(404, "repository_missing_exception", "[" + name + "] missing");
  }

  private static Answer emptyList(String name) {
    return Answer.ok(Json.object().set(name, Json.array()));
  }
}
