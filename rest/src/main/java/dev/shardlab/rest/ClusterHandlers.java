package dev.shardlab.rest;

import static dev.shardlab.rest.RestRequest.TIMEOUTS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.MemberInfo;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.ClusterSettings;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.metadata.PutClusterSettings;
import dev.shardlab.metadata.RandomIds;
import dev.shardlab.settings.Settings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ObjIntConsumer;

/** What the cluster says about itself: its version, nodes, health and settings. */
record ClusterHandlers(Cluster cluster) {
  static final String CLUSTER_NAME = "shardlab";
  static final String HOST = "127.0.0.1";

  void register(Router router) {
    router.add("GET HEAD /", request -> root());
    router.add(
        "GET /_nodes /_nodes/_all /_nodes/plugins /_nodes/_all/plugins",
        request -> eachNode((json, node) -> describeBuild(json)),
        "flat_settings timeout");
    router
        .add(
            "GET /_cluster/health /_cluster/health/{index}",
            new HealthHandler(cluster)::health,
            TIMEOUTS,
            RestRequest.INDICES_OPTIONS,
            "local level wait_for_status wait_for_nodes wait_for_active_shards wait_for_events",
            "wait_for_no_relocating_shards wait_for_no_initializing_shards")
        .lacks("awareness_attribute ensure_node_weighed_in=false");
    router
        .add(
            "GET /_cluster/settings",
            request -> Answer.ok(toJson(cluster.state().settings(), request)),
            TIMEOUTS,
            "flat_settings")
        .lacks("include_defaults=false");
    router.add("PUT /_cluster/settings", this::putSettings, TIMEOUTS, "flat_settings");
  }

  /** With all that the typed clients insist on. Nodes have no socket between them, hence port 0. */
  Answer eachNode(ObjIntConsumer<ObjectNode> describe) {
    List<Integer> members = cluster.state().roster().nodes();
    ObjectNode json = Json.object();
    json.putObject("_nodes")
        .put("total", members.size())
        .put("successful", members.size())
        .put("failed", 0);
    ObjectNode nodes = json.put("cluster_name", CLUSTER_NAME).putObject("nodes");
    for (int node : members) {
      String name = NodeNames.of(node);
      ObjectNode entry = nodes.putObject(name).put("name", name).put("host", HOST).put("ip", HOST);
      entry.put("transport_address", HOST + ":0").putObject("attributes");
      entry
          .putArray("roles")
          .add("data")
          .add(engine().has(RestTraits.OPENSEARCH_NAMES) ? "cluster_manager" : "master");
      describe.accept(entry, node);
    }
    return Answer.ok(json);
  }

  private void describeBuild(ObjectNode json) {
    json.put("version", engine().version());
    json.put("build_type", "tar").put("build_hash", "shardlab");
    if (!engine().has(RestTraits.OPENSEARCH_NAMES)) {
      json.put("build_flavor", "default");
    }
    if (engine().has(RestTraits.NUMBERED_FORMATS)) {
      json.put("transport_version", engine().build().transportVersion());
      json.put("index_version", Integer.parseInt(engine().build().indexVersionId()));
      json.putObject("component_versions");
    }
    json.putArray("plugins");
    json.putArray("modules");
  }

  private Engine engine() {
    return cluster.options().engine();
  }

  private Answer root() {
    boolean openSearch = engine().has(RestTraits.OPENSEARCH_NAMES);
    Engine.Build build = engine().build();
    MemberInfo memberInfo = cluster.memberInfo();
    String name = memberInfo == null ? NodeNames.of(0) : memberInfo.node();
    ObjectNode json = Json.object().put("name", name).put("cluster_name", CLUSTER_NAME);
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
