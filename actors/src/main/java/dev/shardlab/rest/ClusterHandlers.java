package dev.shardlab.rest;

import static dev.shardlab.rest.RestRequest.TIMEOUTS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.ClusterSettings;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.metadata.PutClusterSettings;
import dev.shardlab.metadata.RandomIds;
import dev.shardlab.settings.Settings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the cluster says about itself: its version, nodes, health and settings. */
record ClusterHandlers(Cluster cluster) {
  static final String CLUSTER_NAME = "shardlab";
  static final String HOST = "127.0.0.1";

  private static final Pattern NODE_CONDITION = Pattern.compile("(>=|<=|>|<|)(\\d{1,9})");

  void register(Router router) {
    router.add("GET HEAD /", request -> root());
    router.add(
        "GET /_nodes",
        request ->
            eachNode(cluster.options(), (json, node) -> json.put("version", engine().version())));
    router.add(
        "GET /_cluster/health /_cluster/health/{index}",
        this::health,
        TIMEOUTS,
        "local level expand_wildcards wait_for_status wait_for_nodes wait_for_active_shards wait_for_events",
        "wait_for_no_relocating_shards wait_for_no_initializing_shards");
    router.add(
        "GET /_cluster/settings",
        request -> Answer.ok(toJson(cluster.state().settings(), request)),
        TIMEOUTS,
        "flat_settings");
    router.add("PUT /_cluster/settings", this::putSettings, TIMEOUTS, "flat_settings");
  }

  static Answer eachNode(ClusterOptions options, ObjIntConsumer<ObjectNode> describe) {
    ObjectNode json = Json.object();
    json.putObject("_nodes")
        .put("total", options.nodes())
        .put("successful", options.nodes())
        .put("failed", 0);
    ObjectNode nodes = json.put("cluster_name", CLUSTER_NAME).putObject("nodes");
    for (int node = 0; node < options.nodes(); node++) {
      String name = NodeNames.of(node);
      describe.accept(
          nodes.putObject(name).put("name", name).put("host", HOST).put("ip", HOST), node);
    }
    return Answer.ok(json);
  }

  private Engine engine() {
    return cluster.options().engine();
  }

  private Answer root() {
    boolean openSearch = engine().has(RestTraits.OPENSEARCH_NAMES);
    RestTraits.Build build = RestTraits.build(engine());
    ObjectNode json = Json.object().put("name", NodeNames.of(0)).put("cluster_name", CLUSTER_NAME);
    json.put("cluster_uuid", RandomIds.uuid(new SplittableRandom(~cluster.options().seed())));
    json.putObject("version")
        .put("number", engine().version())
        .put(openSearch ? "distribution" : "build_flavor", openSearch ? "opensearch" : "default")
        .put("build_type", "tar")
        .put("build_hash", "shardlab")
        .put("build_date", Instant.EPOCH.toString())
        .put("build_snapshot", false)
        .put("lucene_version", build.lucene())
        .put("minimum_wire_compatibility_version", build.oldestPeer())
        .put("minimum_index_compatibility_version", build.oldestIndex());
    return Answer.ok(
        json.put(
            "tagline",
            openSearch
                ? "The OpenSearch Project: https://opensearch.org/"
                : "You Know, for Search"));
  }

  /**
   * Nothing recovers in the background, so a condition that does not hold now times out at once.
   */
  private Answer health(RestRequest request) {
    ClusterState state = cluster.state();
    List<String> names = request.list("index");
    boolean missing =
        names.stream()
            .anyMatch(
                name ->
                    !name.contains("*") && !name.equals("_all") && !state.hasIndexOrAlias(name));
    List<IndexMetadata> indices =
        request
            .indices(new IndexPattern(names, true, true, IndexPattern.Expand.ALL))
            .indices(state);
    Health health = Health.of(indices);
    int nodes = cluster.options().nodes();
    boolean timedOut = missing || !holds(request, health, nodes);
    ObjectNode json =
        Json.object()
            .put("cluster_name", CLUSTER_NAME)
            .put("status", missing ? "red" : health.status());
    json.put("timed_out", timedOut)
        .put("number_of_nodes", nodes)
        .put("number_of_data_nodes", nodes);
    if (engine().has(RestTraits.OPENSEARCH_NAMES)) {
      json.put("discovered_master", true).put("discovered_cluster_manager", true);
    }
    health.putCounts(json);
    if (engine().has(RestTraits.UNASSIGNED_PRIMARY_COUNT)) {
      json.put("unassigned_primary_shards", 0);
    }
    json.put("delayed_unassigned_shards", 0)
        .put("number_of_pending_tasks", 0)
        .put("number_of_in_flight_fetch", 0);
    json.put("task_max_waiting_in_queue_millis", 0)
        .put("active_shards_percent_as_number", health.activePercent());
    if (!request.string("level", "cluster").equals("cluster")) {
      ObjectNode byIndex = json.putObject("indices");
      indices.forEach(
          index ->
              byIndex.set(
                  index.name(), indexHealth(index, request.string("level", "").equals("shards"))));
    }
    return Answer.of(timedOut ? 408 : 200, json);
  }

  private static ObjectNode indexHealth(IndexMetadata index, boolean withShards) {
    Health health = Health.of(List.of(index));
    ObjectNode json =
        Json.object().put("status", health.status()).put("number_of_shards", index.shardCount());
    health.putCounts(json.put("number_of_replicas", index.settings().replicas()));
    for (int shard = 0; withShards && shard < index.shardCount(); shard++) {
      ObjectNode entry =
          json.withObjectProperty("shards")
              .putObject(String.valueOf(shard))
              .put("status", health.status())
              .put("primary_active", true);
      new Health(1, index.copyCount() - 1).putCounts(entry).remove("active_primary_shards");
    }
    return json;
  }

  private static boolean holds(RestRequest request, Health health, int nodes) {
    String status = request.string("wait_for_status", "red");
    if (!List.of("green", "yellow", "red").contains(status)) {
      throw EngineException.illegalArgument(
          "[wait_for_status] must be green, yellow or red, not [" + status + "]");
    }
    boolean needsAll =
        status.equals("green") || request.string("wait_for_active_shards", "").equals("all");
    boolean enoughShards =
        needsAll
            ? health.unassignedShards() == 0
            : health.activeShards() >= request.integer("wait_for_active_shards", 0);
    return enoughShards && holds(request.string("wait_for_nodes", ">=1"), nodes);
  }

  private static boolean holds(String condition, int nodes) {
    Matcher parts = NODE_CONDITION.matcher(condition);
    if (!parts.matches()) {
      throw EngineException.illegalArgument(
          "[wait_for_nodes] must be like 2 or >=2, not [" + condition + "]");
    }
    int comparison = Integer.compare(nodes, Integer.parseInt(parts.group(2)));
    String operator = parts.group(1).isEmpty() ? "=" : parts.group(1);
    return operator.contains(comparison == 0 ? "=" : comparison > 0 ? ">" : "<");
  }

  private Answer putSettings(RestRequest request) {
    PutClusterSettings change = PutClusterSettings.parse(request.requiredJson());
    cluster.change(change);
    return Answer.ok(
        Json.object().put("acknowledged", true).setAll(toJson(change.alone(), request)));
  }

  private static ObjectNode toJson(ClusterSettings settings, RestRequest request) {
    ObjectNode json = Json.object().set("persistent", toJson(settings.persistent(), request));
    return json.set("transient", toJson(settings.temporary(), request));
  }

  private static JsonNode toJson(Map<String, String> values, RestRequest request) {
    Settings settings = Settings.EMPTY;
    for (Map.Entry<String, String> value : values.entrySet()) {
      settings = settings.with(value.getKey(), value.getValue());
    }
    return settings.toJson(request.flag("flat_settings", false));
  }
}
