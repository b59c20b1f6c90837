package dev.shardlab.cluster;

import dev.shardlab.metadata.ClearMetadata;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.RestoreMetadata;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.operation.SearchContext;
import dev.shardlab.segment.ShardImage;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.StoreTask;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** All that a cluster holds. It shares the cluster's segments, so taking one copies no document. */
public final class ClusterImage {
  private final ClusterState state;
  private final List<Broadcast.Part<ShardImage>> shards;

  private ClusterImage(ClusterState state, List<Broadcast.Part<ShardImage>> shards) {
    this.state = state;
    this.shards = shards;
  }

  /** Refreshes every index first. Throws if a shard has no primary. */
  public static ClusterImage of(Cluster cluster) {
    ClusterState state = cluster.state();
    // By name, since a wildcard would leave out hidden indices.
    IndexPattern all = IndexPattern.of(List.copyOf(state.indices().keySet()));
    List<Broadcast.Part<ShardImage>> shards =
        cluster.execute(Broadcast.of(all, new StoreTask.TakeImage()).includingClosed());
    shards.forEach(part -> part.outcome().orThrow());
    return new ClusterImage(state, shards);
  }

  /** Replaces all that a cluster holds, and closes its scrolls and points in time. */
  public void replace(Cluster cluster) {
    for (SearchContext.Kind kind : SearchContext.Kind.values()) {
      cluster.execute(SearchContext.close(kind, List.of()));
    }
    cluster.change(new ClearMetadata());
    restoreInto(cluster);
  }

  /** Fills a cluster that has just been started. */
  public void restoreInto(Cluster cluster) {
    cluster.change(new RestoreMetadata(state));
    shards.stream().map(part -> install(part, cluster)).toList().forEach(cluster::await);
  }

  private static CompletableFuture<Long> install(Broadcast.Part<ShardImage> part, Cluster cluster) {
    StoreTask<Long> task = new StoreTask.Install(part.outcome().orThrow());
    return cluster.submit(session -> session.execute(ShardId.of(part.index(), part.shard()), task));
  }
}
