package dev.shardlab.workload;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.Simulation;
import dev.shardlab.json.Json;
import dev.shardlab.segment.Effort;
import dev.shardlab.shard.WorkDone;
import dev.shardlab.simulation.CostModel;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The cluster's own counters, as one reading or as the difference of two.
 *
 * @param failovers shard requests that were sent again to another copy
 * @param work the units that the cost model prices, by name
 */
public record ClusterCounters(
    long failovers,
    long bytesSent,
    Duration searchTime,
    Duration writeTime,
    Map<String, Long> work) {
  static ClusterCounters read(Simulation simulation) {
    Map<String, Long> work = new LinkedHashMap<>();
    for (Effort.Unit unit : Effort.Unit.values()) {
      work.put(CostModel.name(unit), simulation.count(unit));
    }
    return new ClusterCounters(
        simulation.failovers(),
        simulation.bytesSent(),
        simulation.busyTime(WorkDone.Activity.SEARCH),
        simulation.busyTime(WorkDone.Activity.WRITE),
        work);
  }

  ClusterCounters since(ClusterCounters earlier) {
    Map<String, Long> added = new LinkedHashMap<>(work);
    earlier.work.forEach((unit, count) -> added.merge(unit, -count, Long::sum));
    return new ClusterCounters(
        failovers - earlier.failovers,
        bytesSent - earlier.bytesSent,
        searchTime.minus(earlier.searchTime),
        writeTime.minus(earlier.writeTime),
        added);
  }

  ObjectNode toJson() {
    ObjectNode json =
        Json.object().put("failovers", failovers).put("bytes_between_nodes", bytesSent);
    json.putObject("modelled_cpu_ms")
        .put("search", RequestCounts.millis(searchTime.toNanos()))
        .put("write", RequestCounts.millis(writeTime.toNanos()));
    work.forEach(json.putObject("work")::put);
    return json;
  }
}
