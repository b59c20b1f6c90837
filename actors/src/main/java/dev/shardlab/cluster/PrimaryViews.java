package dev.shardlab.cluster;

import dev.shardlab.segment.Snapshot;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.View;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps what each primary last showed, so that a simulation can judge answers from outside. */
final class PrimaryViews {
  private final Map<ShardId, Snapshot> latest = new LinkedHashMap<>();
  private @Nullable Map<ShardId, Snapshot> frozen;

  Map<ShardId, Snapshot> snapshots() {
    if (frozen == null) {
      frozen = Collections.unmodifiableMap(new LinkedHashMap<>(latest));
    }
    return frozen;
  }

  void published(View view) {
    if (view.primary()) {
      ShardId shard = view.shard();
      // An index that was deleted makes way for the next of its name.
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
