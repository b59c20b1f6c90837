package dev.shardlab.workload;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.json.Json;
import java.util.List;

/**
 * The results of one run of a workload.
 *
 * @param variables the values of a sweep, if it is part of one
 */
public record WorkloadReport(
    ObjectNode variables,
    ClusterOptions cluster,
    Workload workload,
    List<ClientReport> clients,
    CacheUse caches,
    ClusterCounters counters) {
  public ObjectNode toJson() {
    ObjectNode json = Json.object().set("variables", variables);
    json.put("nodes", cluster.nodes()).put("cores", cluster.cores());
    json.put("modelled_length_ms", workload.length().toMillis());
    ArrayNode faults = json.putArray("faults");
    workload
        .faults()
        .forEach(
            fault ->
                faults
                    .addObject()
                    .put("at_ms", fault.at().toMillis())
                    .put("fault", fault.fault().description()));
    ObjectNode byName = json.putObject("clients");
    clients.forEach(client -> byName.set(client.name(), client.toJson(workload.window())));
    json.set("request_cache", caches.requests().toJson());
    json.set("query_cache", caches.queries().toJson());
    return json.setAll(counters.toJson());
  }
}
