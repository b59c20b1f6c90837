package dev.shardlab.rest;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.metadata.PutScript;
import dev.shardlab.script.Script;
import dev.shardlab.script.StoredScripts;
import org.jspecify.annotations.Nullable;

/** Stored scripts. */
record ScriptHandlers(Cluster cluster) {
  void register(Router router) {
    router.add(
        "PUT POST /_scripts/{id} /_scripts/{id}/{context}",
        request -> put(request, StoredScripts.parse(request.requiredJson())),
        RestRequest.TIMEOUTS,
        "context");
    UnsupportedApis.register(router, "GET POST", "_scripts/painless/_execute");
    router.add("DELETE /_scripts/{id}", request -> put(request, null), RestRequest.TIMEOUTS);
    router.add("GET /_scripts/{id}", this::get, RestRequest.TIMEOUTS);
  }

  private Answer put(RestRequest request, @Nullable Script script) {
    cluster.change(new PutScript(request.variable("id"), script));
    return Answer.acknowledged();
  }

  private Answer get(RestRequest request) {
    StoredScripts scripts = cluster.state().scripts();
    String id = request.variable("id");
    return Answer.of(scripts.get(id) == null ? 404 : 200, scripts.describe(id));
  }
}
