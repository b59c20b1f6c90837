package dev.shardlab.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.metadata.Copy;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.Placement;
import java.util.List;
import java.util.stream.IntStream;

/** The health of some shards. */
record ShardHealth(
    int shards,
    int activePrimaries,
    int activeShards,
    int initializingShards,
    int relocatingShards,
    long wantedShards) {
  private static final ShardHealth NONE = new ShardHealth(0, 0, 0, 0, 0, 0);

  static ShardHealth of(List<IndexMetadata> indices) {
    return indices.stream()
        .flatMap(
            index -> IntStream.range(0, index.shardCount()).mapToObj(shard -> of(index, shard)))
        .reduce(NONE, ShardHealth::plus);
  }

  static ShardHealth of(IndexMetadata index, int shard) {
    Placement placement = index.placement(shard);
    return new ShardHealth(
        1,
        placement.primary() == null ? 0 : 1,
        (int) Math.min(placement.activeNodes().size(), index.copyCount()),
        placement.isMoving() ? 0 : placement.nodes(Copy.Status.REBUILDING).size(),
        placement.isMoving() ? 1 : 0,
        index.copyCount());
  }

  String status() {
    if (activePrimaries < shards) {
      return "red";
    }
    return activeShards < wantedShards ? "yellow" : "green";
  }

  long unassignedShards() {
    return wantedShards - activeShards - initializingShards;
  }

  double activePercent() {
    return wantedShards == 0 ? 100 : 100.0 * activeShards / wantedShards;
  }

  ObjectNode putCounts(ObjectNode json) {
    json.put("active_primary_shards", activePrimaries).put("active_shards", activeShards);
    return json.put("relocating_shards", relocatingShards)
        .put("initializing_shards", initializingShards)
        .put("unassigned_shards", unassignedShards());
  }

  private ShardHealth plus(ShardHealth other) {
    return new ShardHealth(
        shards + other.shards,
        activePrimaries + other.activePrimaries,
        activeShards + other.activeShards,
        initializingShards + other.initializingShards,
        relocatingShards + other.relocatingShards,
        wantedShards + other.wantedShards);
  }
}
