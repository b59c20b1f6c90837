package dev.shardlab.cluster;

import dev.shardlab.search.ShardSearch;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.shard.Shard;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.ShardListener;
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

  ShardListener before(ShardListener caches) {
    return new ShardListener() {
      @Override
      public void published(View view) {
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
        caches.published(view);
      }

      @Override
      public void searched(Shard.Search search, Snapshot snapshot, ShardSearch.Outcome outcome) {
        caches.searched(search, snapshot, outcome);
      }

      @Override
      public void closed(ShardId shard) {
        caches.closed(shard);
      }
    };
  }
}
