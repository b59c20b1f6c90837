package dev.shardlab.rest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.operation.ShardStats;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** {@code _cluster/stats}. The figures of machines and JVMs are those of the JVM that answers. */
record ClusterStatsHandler(Cluster cluster) {
  private static final List<String> UNCOUNTED_ANALYSIS =
      List.of(
          "char_filter_types",
          "tokenizer_types",
          "filter_types",
          "analyzer_types",
          "built_in_char_filters",
          "built_in_tokenizers",
          "built_in_filters",
          "built_in_analyzers");

  Answer handle(RestRequest request) {
    ClusterState state = cluster.state();
    List<IndexMetadata> indices = List.copyOf(state.indices().values());
    int nodes = state.roster().nodes().size();
    ObjectNode json = Json.object();
    json.putObject("_nodes").put("total", nodes).put("successful", nodes).put("failed", 0);
    json.put("cluster_name", ClusterHandlers.CLUSTER_NAME)
        .put("cluster_uuid", new ClusterHandlers(cluster).clusterUuid())
        .put("timestamp", cluster.options().clock().millis())
        .put("status", ShardHealth.of(indices).status());
    json.set("indices", indices(indices));
    return Answer.ok(json.set("nodes", nodes(nodes)));
  }

  private ObjectNode indices(List<IndexMetadata> indices) {
    List<Broadcast.Part<ShardStats>> copies = StatsHandlers.ofAllShards(cluster);
    ObjectNode json = Json.object().put("count", indices.size());
    ShardHealth health = ShardHealth.of(indices);
    json.putObject("shards")
        .put("total", health.activeShards())
        .put("primaries", health.activePrimaries());
    json.setAll(StatsHandlers.toJson(ShardStats.primaries(copies), List.of("docs")));
    json.setAll(StatsHandlers.toJson(copies, List.of("store", "query_cache", "segments")));
    json.putObject("fielddata").put("memory_size_in_bytes", 0).put("evictions", 0);
    json.putObject("completion").put("size_in_bytes", 0);
    json.putObject("mappings").set("field_types", fieldTypes(indices));
    UNCOUNTED_ANALYSIS.forEach(json.putObject("analysis")::putArray);
    return json;
  }

  private static ArrayNode fieldTypes(List<IndexMetadata> indices) {
    Map<String, List<String>> indexOfEachField = new TreeMap<>();
    for (IndexMetadata index : indices) {
      index.mapping().matching("*").values().stream()
          .filter(field -> !field.isMetadata())
          .forEach(
              field ->
                  indexOfEachField
                      .computeIfAbsent(field.typeName(), type -> new ArrayList<>())
                      .add(index.name()));
    }
    ArrayNode json = Json.array();
    indexOfEachField.forEach(
        (type, names) ->
            json.addObject()
                .put("name", type)
                .put("count", names.size())
                .put("index_count", Set.copyOf(names).size()));
    return json;
  }

  private ObjectNode nodes(int count) {
    HostStats host = HostStats.read();
    ObjectNode json = Json.object();
    json.putObject("count")
        .put("total", count)
        .put("data", count)
        .put("master", count)
        .put("coordinating_only", 0)
        .put("ingest", 0)
        .put("remote_cluster_client", 0);
    json.putArray("versions").add(cluster.options().engine().version());
    int cores = Runtime.getRuntime().availableProcessors();
    ObjectNode os =
        json.putObject("os")
            .put("available_processors", cores)
            .put("allocated_processors", cores)
            .set("mem", host.memory().toJson());
    os.putArray("names").addObject().put("name", System.getProperty("os.name")).put("count", count);
    os.putArray("pretty_names");
    ObjectNode process = json.putObject("process");
    process.putObject("cpu").put("percent", host.processCpuPercent());
    process
        .putObject("open_file_descriptors")
        .put("min", host.openFiles())
        .put("max", host.openFiles())
        .put("avg", host.openFiles());
    json.putObject("jvm")
        .put("max_uptime_in_millis", ManagementFactory.getRuntimeMXBean().getUptime())
        .put("threads", ManagementFactory.getThreadMXBean().getThreadCount())
        .<ObjectNode>set("mem", host.heapToJson())
        .putArray("versions");
    json.set("fs", host.disk());
    json.putArray("plugins");
    json.putArray("packaging_types");
    json.putObject("discovery_types");
    json.putObject("network_types")
        .<ObjectNode>set("transport_types", Json.object())
        .putObject("http_types");
    json.putObject("ingest").put("number_of_pipelines", 0).putObject("processor_stats");
    return json;
  }
}
