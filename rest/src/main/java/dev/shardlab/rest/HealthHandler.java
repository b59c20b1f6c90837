package dev.shardlab.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.operation.Operation;
import dev.shardlab.time.Durations;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code _cluster/health}, and waiting for it. */
record HealthHandler(Cluster cluster) {
  private static final Pattern NODE_CONDITION =
      Pattern.compile("(>=|<=|>|<|[gl][et]\\(|)(\\d{1,9})\\)?");
  private static final List<String> BEST_FIRST = List.of("green", "yellow", "red");

  private static final Duration LONGEST_WAIT = Duration.ofHours(1);

  Answer health(RestRequest request) {
    ClusterState state = await(request);
    boolean missing = lacksIndex(request, state);
    List<IndexMetadata> indices = indices(request, state);
    ShardHealth health = ShardHealth.of(indices);
    int nodes = state.roster().members().size();
    boolean timedOut = !endsWait(request, state);
    ObjectNode json =
        Json.object()
            .put("cluster_name", ClusterHandlers.CLUSTER_NAME)
            .put("status", missing ? "red" : health.status());
    json.put("timed_out", timedOut)
        .put("number_of_nodes", nodes)
        .put("number_of_data_nodes", nodes);
    if (cluster.options().engine().has(RestTraits.OPENSEARCH_NAMES)) {
      json.put("discovered_master", true).put("discovered_cluster_manager", true);
    }
    health.putCounts(json);
    if (cluster.options().engine().has(RestTraits.UNASSIGNED_PRIMARY_COUNT)) {
      json.put("unassigned_primary_shards", health.shards() - health.activePrimaries());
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

  private ClusterState await(RestRequest request) {
    Duration timeout =
        Collections.min(
            List.of(Durations.parse(request.string("timeout", "30s"), "timeout"), LONGEST_WAIT));
    ClusterState state = cluster.state();
    if (timeout.isNegative() || timeout.isZero() || endsWait(request, state)) {
      return state;
    }
    Operation<ClusterState> wait =
        session -> session.awaitState(newer -> endsWait(request, newer), timeout);
    Caller caller = request.caller();
    return caller.withoutPermit(() -> cluster.execute(wait, caller.hangUp()));
  }

  private static boolean endsWait(RestRequest request, ClusterState state) {
    ShardHealth health = ShardHealth.of(indices(request, state));
    return holds(request, health, state.roster().members().size()) && !lacksIndex(request, state);
  }

  private static boolean lacksIndex(RestRequest request, ClusterState state) {
    return request.indexNames().stream()
        .anyMatch(
            name -> !name.contains("*") && !name.equals("_all") && !state.hasIndexOrAlias(name));
  }

  private static List<IndexMetadata> indices(RestRequest request, ClusterState state) {
    return request
        .indices(new IndexPattern(request.indexNames(), true, true, IndexPattern.Expand.ALL))
        .indices(state);
  }

  private static ObjectNode indexHealth(IndexMetadata index, boolean withShards) {
    ShardHealth health = ShardHealth.of(List.of(index));
    ObjectNode json =
        Json.object().put("status", health.status()).put("number_of_shards", index.shardCount());
    health.putCounts(json.put("number_of_replicas", index.copyCount() - 1));
    for (int shard = 0; withShards && shard < index.shardCount(); shard++) {
      ShardHealth one = ShardHealth.of(index, shard);
      ObjectNode entry =
          json.withObjectProperty("shards")
              .putObject(String.valueOf(shard))
              .put("status", one.status())
              .put("primary_active", one.activePrimaries() == 1);
      one.putCounts(entry).remove("active_primary_shards");
    }
    return json;
  }

  private static boolean holds(RestRequest request, ShardHealth health, int nodes) {
    String status = request.string("wait_for_status", "red").toLowerCase(Locale.ROOT);
    if (!BEST_FIRST.contains(status)) {
      throw EngineException.illegalArgument(
          "[wait_for_status] must be green, yellow or red, not [" + status + "]");
    }
    long needed =
        request.string("wait_for_active_shards", "").equals("all")
            ? health.wantedShards()
            : request.integer("wait_for_active_shards", 0);
    return BEST_FIRST.indexOf(health.status()) <= BEST_FIRST.indexOf(status)
        && health.activeShards() >= needed
        && (health.initializingShards() == 0
            || !request.flag("wait_for_no_initializing_shards", false))
        && (health.relocatingShards() == 0 || !request.flag("wait_for_no_relocating_shards", false))
        && holds(request.string("wait_for_nodes", ">=1"), nodes);
  }

  private static boolean holds(String condition, int nodes) {
    Matcher parts = NODE_CONDITION.matcher(condition);
    if (!parts.matches()) {
      throw EngineException.illegalArgument(
          "[wait_for_nodes] must be like 2 or >=2, not [" + condition + "]");
    }
    int comparison = Integer.compare(nodes, Integer.parseInt(parts.group(2)));
    String operator =
        switch (parts.group(1)) {
          case "" -> "=";
          case "ge(" -> ">=";
          case "le(" -> "<=";
          case "gt(" -> ">";
          case "lt(" -> "<";
          default -> parts.group(1);
        };
    return operator.contains(comparison == 0 ? "=" : comparison > 0 ? ">" : "<");
  }
}
