package dev.shardlab.rest;

import static dev.shardlab.rest.RestRequest.INDICES_OPTIONS;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.json.Json;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.operation.ShardStats;
import java.util.List;

/**
 * Shardlab's own endpoint for the caches: the reason for every miss, and the best possible hit
 * rate.
 */
record CacheHandler(Cluster cluster) {
  void register(Router router) {
    router.add("GET /_shardlab/cache /{index}/_shardlab/cache", this::handle, INDICES_OPTIONS);
  }

  private Answer handle(RestRequest request) {
    List<Broadcast.Part<ShardStats>> parts = cluster.execute(ShardStats.of(request.indices()));
    ObjectNode json = MaintenanceHandlers.shards(parts).set("_all", toJson(parts));
    ObjectNode indices = json.putObject("indices");
    ShardStats.byIndex(parts)
        .forEach(shards -> indices.set(shards.get(0).index().name(), toJson(shards)));
    return Answer.ok(json);
  }

  private static ObjectNode toJson(List<Broadcast.Part<ShardStats>> parts) {
    ShardStats sum = ShardStats.sum(parts);
    ObjectNode json = Json.object().set("request_cache", sum.requestCache().lookups().toJson());
    return json.set("query_cache", sum.queryCache().lookups().toJson());
  }
}
