package dev.shardlab.rest;

import static dev.shardlab.rest.RestRequest.TIMEOUTS;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;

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

    router.add("GET /_cluster/pending_tasks", request -> emptyList("tasks"), TIMEOUTS, "local");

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

  private static EngineException missingRepository(String name) {
    return new EngineException(404, "repository_missing_exception", "[" + name + "] missing");
  }

  private static Answer emptyList(String name) {
    return Answer.ok(Json.object().set(name, Json.array()));
  }
}
