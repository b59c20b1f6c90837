package dev.shardlab.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.ingest.pipeline.PipelineRunner;
import dev.shardlab.ingest.pipeline.PipelineSimulation;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.PutPipeline;
import dev.shardlab.network.Failure;
import dev.shardlab.operation.Operation;
import java.util.concurrent.CompletableFuture;

/** Storing, reading, deleting and simulating ingest pipelines. */
record PipelineHandlers(Cluster cluster) {
  void register(Router router) {
    String one = "/_ingest/pipeline/{id}";
    router.add("PUT " + one, this::put, RestRequest.TIMEOUTS).lacks("if_version");
    router.add("GET /_ingest/pipeline " + one, this::get, RestRequest.TIMEOUTS, "summary");
    router.add("DELETE " + one, this::delete, RestRequest.TIMEOUTS);
    router.add(
        "GET POST /_ingest/pipeline/_simulate " + one + "/_simulate", this::simulate, "verbose");
  }

  private Answer put(RestRequest request) {
    JsonNode definition = request.requiredJson();
    runner(cluster.state()).check(request.variable("id"), definition);
    cluster.change(new PutPipeline(request.variable("id"), definition));
    return Answer.acknowledged();
  }

  private Answer get(RestRequest request) {
    ObjectNode json = Json.object();
    boolean summary = request.flag("summary", false);
    cluster
        .state()
        .pipelines()
        .byId()
        .forEach(
            (id, definition) -> {
              if (request.selects("id", id)) {
                json.set(id, summary ? Json.object() : definition);
              }
            });
    return Answer.of(json.isEmpty() ? 404 : 200, json);
  }

  private Answer delete(RestRequest request) {
    cluster.change(new PutPipeline(request.variable("id"), null));
    return Answer.acknowledged();
  }

  private Answer simulate(RestRequest request) {
    JsonNode body = request.requiredJson();
    boolean verbose = request.flag("verbose", false);
    Operation<JsonNode> simulation =
        session ->
            CompletableFuture.completedFuture(
                new PipelineSimulation(
                        runner(session.state()),
                        session.engine(),
                        session.nowMillis(),
                        session.budget(),
                        error -> ErrorResponses.withRootCause(Failure.of(error)))
                    .run(request.string("id"), body, verbose));
    return Answer.ok(cluster.execute(simulation, request.caller().hangUp()));
  }

  private PipelineRunner runner(ClusterState state) {
    return new PipelineRunner(state.pipelines(), cluster.options().engine(), state.scripts());
  }
}
