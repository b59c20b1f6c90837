package dev.shardlab.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.metadata.IndexMetadata;
import java.util.List;

/** The health of some indices. Replicas are not assigned, so an index that wants some is yellow. */
record Health(int activeShards, long unassignedShards) {
  static Health of(List<IndexMetadata> indices) {
    return new Health(
        indices.stream().mapToInt(IndexMetadata::shardCount).sum(),
        indices.stream().mapToLong(index -> index.shardCount() * (index.copyCount() - 1)).sum());
  }

  String status() {
    return unassignedShards == 0 ? "green" : "yellow";
  }

  double activePercent() {
    return unassignedShards == 0 ? 100 : 100.0 * activeShards / (activeShards + unassignedShards);
  }

  ObjectNode putCounts(ObjectNode json) {
    json.put("active_primary_shards", activeShards).put("active_shards", activeShards);
    return json.put("relocating_shards", 0)
        .put("initializing_shards", 0)
        .put("unassigned_shards", unassignedShards);
  }
}
