package dev.shardlab.rest;

import static dev.shardlab.rest.RestRequest.INDICES_OPTIONS;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cache.CacheStats;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.operation.ShardStats;
import dev.shardlab.shard.StoreStats;
import java.util.Collections;
import java.util.List;

/** Statistics by index and by node. */
record StatsHandlers(Cluster cluster) {
  private static final List<String> NODE_PARTS =
      List.of("indices", "os", "process", "jvm", "fs", "http", "script", "ingest");
  static final List<String> METRICS =
      List.of("docs", "store", "indexing", "segments", "query_cache", "request_cache");

  /** Not kept, and always 0: the typed clients refuse an answer that lacks them. */
  private static final List<String> UNCOUNTED_INDEXING =
      List.of(
          "index_time_in_millis",
          "index_current",
          "index_failed",
          "index_failed_due_to_version_conflict",
          "delete_time_in_millis",
          "delete_current",
          "noop_update_total",
          "throttle_time_in_millis");

  private static final List<String> UNCOUNTED_MEMORY =
      List.of(
          "terms",
          "stored_fields",
          "term_vectors",
          "norms",
          "points",
          "doc_values",
          "index_writer",
          "version_map",
          "fixed_bit_set");

  private static final String BREAKDOWNS =
      "completion_fields fielddata_fields fields groups include_segment_file_sizes=false";

  void register(Router router) {
    router
        .add(
            "GET /_stats /_stats/{metric} /{index}/_stats /{index}/_stats/{metric}",
            this::indices,
            INDICES_OPTIONS,
            "level forbid_closed_indices include_unloaded_segments")
        .lacks(BREAKDOWNS);
    router
        .add(
            "GET /_nodes/stats /_nodes/stats/{part} /_nodes/stats/{part}/{metric} /_nodes/{node}/stats /_nodes/{node}/stats/{part} /_nodes/{node}/stats/{part}/{metric}",
            this::nodes,
            "timeout")
        .lacks(BREAKDOWNS, "level=node types");
  }

  private Answer indices(RestRequest request) {
    List<String> metrics = selected(request, "metric", METRICS);
    String level = request.string("level", "indices");
    if (!List.of("cluster", "indices", "shards").contains(level)) {
      throw EngineException.illegalArgument(
          "level parameter must be one of [cluster] or [indices] or [shards] but was ["
              + level
              + "]");
    }
    Broadcast<ShardStats> ask = ShardStats.of(request.indices());
    List<Broadcast.Part<ShardStats>> parts =
        cluster.execute(request.flag("forbid_closed_indices", true) ? ask : ask.includingClosed());
    ObjectNode json = MaintenanceHandlers.shards(parts);
    json.set("_all", totals(parts, metrics));
    if (level.equals("cluster")) {
      return Answer.ok(json);
    }
    ObjectNode indices = json.putObject("indices");
    for (List<Broadcast.Part<ShardStats>> shards : ShardStats.byIndex(parts)) {
      IndexMetadata index = shards.get(0).index();
      ObjectNode entry =
          indices.putObject(index.name()).put("uuid", index.uuid()).setAll(totals(shards, metrics));
      if (level.equals("shards")) {
        ObjectNode byNumber = entry.putObject("shards");
        shards.forEach(
            shard ->
                byNumber
                    .withArrayProperty(String.valueOf(shard.shard()))
                    .add(ofCopy(shard, metrics)));
      }
    }
    return Answer.ok(json);
  }

  private Answer nodes(RestRequest request) {
    List<String> parts = selected(request, "part", NODE_PARTS);
    List<String> metrics = selected(request, "metric", METRICS);
    List<Broadcast.Part<ShardStats>> shards = ofAllShards(cluster);
    long now = cluster.options().clock().millis();
    ObjectNode host =
        Collections.disjoint(parts, HostStats.METRICS)
            ? Json.object()
            : HostStats.read().toJson(now);
    return new ClusterHandlers(cluster)
        .eachNode(
            request,
            (json, node) -> {
              ObjectNode all =
                  uncountedOfNode()
                      .set(
                          "indices",
                          toJson(
                              shards.stream().filter(part -> part.node() == node).toList(),
                              metrics));
              if (HostStats.describes(cluster, node)) {
                all.setAll(host);
              }
              json.put("timestamp", now).setAll(all.retain(parts));
            });
  }

  static List<Broadcast.Part<ShardStats>> ofAllShards(Cluster cluster) {
    return cluster.execute(
        ShardStats.of(new IndexPattern(List.of(), false, true, IndexPattern.Expand.ALL))
            .includingClosed());
  }

  /** Not kept, and always 0. */
  private static ObjectNode uncountedOfNode() {
    ObjectNode json = Json.object();
    json.putObject("http").put("current_open", 0).put("total_opened", 0);
    json.putObject("script").put("compilations", 0).put("cache_evictions", 0);
    json.putObject("ingest")
        .<ObjectNode>set("pipelines", Json.object())
        .putObject("total")
        .put("count", 0)
        .put("time_in_millis", 0)
        .put("current", 0)
        .put("failed", 0);
    return json;
  }

  private static List<String> selected(RestRequest request, String variable, List<String> known) {
    for (String metric : request.list(variable)) {
      if (!known.contains(metric) && !metric.equals("_all")) {
        throw EngineException.unsupported(
            "the metric [" + metric + "], which is none of " + known + ",");
      }
    }
    return known.stream().filter(metric -> request.selects(variable, metric)).toList();
  }

  private static ObjectNode totals(List<Broadcast.Part<ShardStats>> parts, List<String> metrics) {
    return Json.object()
        .<ObjectNode>set("primaries", toJson(ShardStats.primaries(parts), metrics))
        .set("total", toJson(parts, metrics));
  }

  private static ObjectNode ofCopy(Broadcast.Part<ShardStats> copy, List<String> metrics) {
    boolean started = copy.node() != Broadcast.NO_NODE;
    ObjectNode json = Json.object();
    json.putObject("routing")
        .put("state", started ? "STARTED" : "UNASSIGNED")
        .put("primary", copy.primary())
        .put("node", started ? NodeNames.of(copy.node()) : null)
        .putNull("relocating_node");
    return json.setAll(toJson(List.of(copy), metrics));
  }

  static ObjectNode toJson(List<Broadcast.Part<ShardStats>> parts, List<String> metrics) {
    ShardStats sum = ShardStats.sum(parts);
    StoreStats store = sum.store();
    ObjectNode json = Json.object();
    json.putObject("docs")
        .put("count", store.documents())
        .put("deleted", store.deletedDocuments())
        .put("total_size_in_bytes", store.bytes());
    json.putObject("store").put("size_in_bytes", store.bytes()).put("reserved_in_bytes", 0);
    json.putObject("indexing")
        .put("index_total", store.indexed())
        .put("delete_total", store.deleted())
        .put("is_throttled", false);
    json.putObject("segments")
        .put("count", store.segments())
        .put("memory_in_bytes", store.bytes())
        .put("max_unsafe_auto_id_timestamp", -1);
    json.withObjectProperty("segments").putObject("file_sizes");
    UNCOUNTED_INDEXING.forEach(name -> json.withObjectProperty("indexing").put(name, 0));
    UNCOUNTED_MEMORY.forEach(
        name -> json.withObjectProperty("segments").put(name + "_memory_in_bytes", 0));
    CacheStats queries = sum.queryCache();
    json.set(
        "query_cache",
        toJson(queries)
            .put("evictions", queries.stored() - queries.entries())
            .put("total_count", queries.hits() + queries.misses())
            .put("cache_size", queries.entries())
            .put("cache_count", queries.stored()));
    json.set("request_cache", toJson(sum.requestCache()));
    return json.retain(metrics);
  }

  private static ObjectNode toJson(CacheStats cache) {
    return Json.object()
        .put("memory_size_in_bytes", cache.bytes())
        .put("evictions", cache.evictions())
        .put("hit_count", cache.hits())
        .put("miss_count", cache.misses());
  }
}
