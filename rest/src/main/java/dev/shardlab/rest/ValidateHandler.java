package dev.shardlab.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.search.SearchRequest;
import java.util.List;
import java.util.Map;

/** {@code _validate/query}: a query is valid if it parses, and a shard of each index can run it. */
record ValidateHandler(Cluster cluster) {
  void register(Router router) {
    router
        .add(
            "GET POST /_validate/query /{index}/_validate/query",
            this::handle,
            RestRequest.INDICES_OPTIONS,
            RestRequest.QUERY_STRING,
            "explain")
        .lacks("rewrite=false all_shards=false");
  }

  private Answer handle(RestRequest request) {
    List<IndexMetadata> indices = request.indices().openIndices(cluster.state());
    boolean explain = request.flag("explain", false);
    SearchRequest probe;
    try {
      Map<String, String> parameters =
          request.with(Map.of("explain", "false", "terminate_after", "1")).parameters();
      probe = cluster.execute(new ParseSearch(request.json(), parameters, true));
    } catch (EngineException e) {
      rethrowUnlessAboutQuery(e);
      return Answer.ok(
          Json.object()
              .put("valid", false)
              .put("error", explain ? e.reason() : null)
              .removeNulls());
    }
    ObjectNode json = Json.object();
    json.putObject("_shards")
        .put("total", indices.size())
        .put("successful", indices.size())
        .put("failed", 0);
    json.put("valid", true);
    for (IndexMetadata index : indices) {
      ObjectNode explanation = Json.object().put("index", index.name()).put("valid", true);
      try {
        cluster.search(index.name(), probe);
      } catch (EngineException e) {
        rethrowUnlessAboutQuery(e);
        json.put("valid", false);
        explanation.put("valid", false).put("error", e.reason());
      }
      if (explain) {
        json.withArrayProperty("explanations").add(explanation);
      }
    }
    return Answer.ok(json);
  }

  /** A busy cluster, a lost shard or a defect says nothing about the query. */
  private static void rethrowUnlessAboutQuery(EngineException error) {
    if (error.status() >= 429) {
      throw error;
    }
  }
}
