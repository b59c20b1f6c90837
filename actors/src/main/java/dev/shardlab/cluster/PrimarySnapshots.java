package dev.shardlab.cluster;

import dev.shardlab.segment.Snapshot;
import dev.shardlab.shard.PublishedSnapshot;
import dev.shardlab.shard.ShardId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The latest snapshot of each primary, against which a simulation's partial answers are checked.
 */
final class PrimarySnapshots {
  private final Map<ShardId, Snapshot> latest = new LinkedHashMap<>();
  private @Nullable Map<ShardId, Snapshot> frozen;

  Map<ShardId, Snapshot> snapshots() {
    if (frozen == null) {
      frozen = Collections.unmodifiableMap(new LinkedHashMap<>(latest));
    }
    return frozen;
  }

  void published(PublishedSnapshot view) {
    if (view.primary()) {
      ShardId shard = view.shard();
      // Drops the shards of a deleted index that had the same name.
      if (latest.put(shard, view.snapshot()) == null) {
        latest
            .keySet()
            .removeIf(
                old ->
                    old.index().equals(shard.index())
                        && !old.indexUuid().equals(shard.indexUuid()));
      }
      frozen = null;
    }
  }
}
