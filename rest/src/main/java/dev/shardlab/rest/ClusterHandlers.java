package dev.shardlab.rest;

import static dev.shardlab.rest.RestRequest.TIMEOUTS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.MemberInfo;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.Wildcards;
import dev.shardlab.metadata.ClusterSettings;
import dev.shardlab.metadata.NodeNames;
import dev.shardlab.metadata.PutClusterSettings;
import dev.shardlab.metadata.RandomIds;
import dev.shardlab.settings.Settings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.ObjIntConsumer;

/** What the cluster says about itself: its version, nodes, health and settings. */
record ClusterHandlers(Cluster cluster) {
  static final String CLUSTER_NAME = "shardlab";
  static final String HOST = "127.0.0.1";
  private static final Set<String> INFO_PARTS = Set.of("plugins");

  void register(Router router) {
    router.add("GET HEAD /", request -> root());
    router.add(
        "GET /_nodes /_nodes/{node} /_nodes/{node}/{part}", this::nodes, "flat_settings timeout");
    for (String api :
        List.of(
            "_nodes/hot_threads",
            "_nodes/{node}/hot_threads",
            "_nodes/hotthreads",
            "_nodes/{node}/hotthreads")) {
      UnsupportedApis.register(
          router, "GET", api, "interval snapshots threads ignore_idle_threads type timeout");
    }
    UnsupportedApis.register(router, "POST", "_nodes/reload_secure_settings", "timeout");
    UnsupportedApis.register(router, "POST", "_nodes/{node}/reload_secure_settings", "timeout");
    router.add(
        "GET /_cluster/stats",
        new ClusterStatsHandler(cluster)::handle,
        "flat_settings timeout include_remotes");
    router
        .add(
            "GET /_cluster/health /_cluster/health/{index}",
            new HealthHandler(cluster)::health,
            TIMEOUTS,
            RestRequest.INDICES_OPTIONS,
            "local level wait_for_status wait_for_nodes wait_for_active_shards wait_for_events",
            "wait_for_no_relocating_shards wait_for_no_initializing_shards")
        .lacks("awareness_attribute ensure_node_weighed_in=false");
    router.add(
        "GET /_cluster/settings", this::getSettings, TIMEOUTS, "flat_settings include_defaults");
    router.add("PUT /_cluster/settings", this::putSettings, TIMEOUTS, "flat_settings");
  }

  /** With all that the typed clients insist on. Nodes have no socket between them, hence port 0. */
  ObjectNode describeNode(String name) {
    ObjectNode json = Json.object().put("name", name).put("host", HOST).put("ip", HOST);
    json.put("transport_address", HOST + ":0").putObject("attributes");
    json.putArray("roles")
        .add("data")
        .add(engine().has(RestTraits.OPENSEARCH_NAMES) ? "cluster_manager" : "master");
    return json;
  }

  Answer eachNode(RestRequest request, ObjIntConsumer<ObjectNode> describe) {
    List<Integer> members =
        cluster.state().roster().nodes().stream()
            .filter(node -> isSelected(node, request.list("node")))
            .toList();
    ObjectNode json = Json.object();
    json.putObject("_nodes")
        .put("total", members.size())
        .put("successful", members.size())
        .put("failed", 0);
    ObjectNode nodes = json.put("cluster_name", CLUSTER_NAME).putObject("nodes");
    for (int node : members) {
      String name = NodeNames.of(node);
      ObjectNode entry = describeNode(name);
      describe.accept(entry, node);
      nodes.set(name, entry);
    }
    return Answer.ok(json);
  }

  /**
   * With one word in the path, that is either the nodes or the parts. The version is always shown.
   */
  private Answer nodes(RestRequest request) {
    boolean onlyParts = !request.has("part") && INFO_PARTS.containsAll(request.list("node"));
    for (String part : request.list("part")) {
      if (!INFO_PARTS.contains(part) && !part.equals("_all")) {
        throw EngineException.unsupported("the part [" + part + "] of [_nodes]");
      }
    }
    return eachNode(
        onlyParts ? request.with(Map.of("node", "")) : request,
        (json, node) -> describeBuild(json));
  }

  private boolean isSelected(int node, List<String> selectors) {
    return selectors.isEmpty()
        || selectors.stream()
            .anyMatch(
                selector ->
                    switch (selector) {
                      case "_all", "data:true", "master:true", "cluster_manager:true" -> true;
                      case "_master", "_cluster_manager" -> cluster.state().roster().isMaster(node);
                      case "_local" -> NodeNames.of(node).equals(localName());
                      default -> {
                        if (!selector.matches("node-\\d+|.*\\*.*")) {
                          throw EngineException.unsupported("[" + selector + "] in [_nodes]");
                        }
                        yield Wildcards.matches(selector, NodeNames.of(node));
                      }
                    });
  }

  private String localName() {
    MemberInfo member = cluster.memberInfo();
    return member == null ? NodeNames.of(0) : member.node();
  }

  String clusterUuid() {
    return RandomIds.uuid(new SplittableRandom(~cluster.options().seed()));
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
    ObjectNode json = Json.object().put("name", localName()).put("cluster_name", CLUSTER_NAME);
    json.put("cluster_uuid", clusterUuid());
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

  private Answer getSettings(RestRequest request) {
    ClusterSettings settings = cluster.state().settings();
    ObjectNode json = toJson(settings, request);
    return Answer.ok(
        request.flag("include_defaults", false)
            ? json.set("defaults", toJson(settings.defaults(engine()), request))
            : json);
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
