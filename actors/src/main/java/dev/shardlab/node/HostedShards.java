package dev.shardlab.node;

import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.Placement;
import dev.shardlab.network.Failure;
import dev.shardlab.shard.Peers;
import dev.shardlab.shard.Shard;
import dev.shardlab.shard.ShardId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.apache.pekko.actor.typed.ActorRef;
import org.jspecify.annotations.Nullable;

/**
 * The shard copies on one node, kept in step with the cluster state. Calls reach a copy only by
 * {@link #find}, which forgets it before it is closed. So no call is ever sent to a stopped copy.
 */
final class HostedShards {
  private record Hosted(IndexMetadata index, Map<Integer, ActorRef<Shard.Command>> shards) {}

  private final int node;
  private final NodeSnapshots snapshots;
  private final BiFunction<IndexMetadata, Integer, ActorRef<Shard.Command>> spawn;
  private final Map<String, Hosted> byUuid = new LinkedHashMap<>();
  private final Set<ActorRef<Shard.Command>> configuring = new HashSet<>();
  private Map<String, List<Placement>> assigned = Map.of();
  private long assignedEpoch;
  private boolean hasApplied;

  HostedShards(
      int node,
      NodeSnapshots snapshots,
      BiFunction<IndexMetadata, Integer, ActorRef<Shard.Command>> spawn) {
    this.node = node;
    this.snapshots = snapshots;
    this.spawn = spawn;
  }

  @Nullable ActorRef<Shard.Command> find(ShardId shard) {
    Hosted hosted = byUuid.get(shard.indexUuid());
    return hosted == null ? null : hosted.shards().get(shard.shard());
  }

  /**
   * Why this node cannot serve a shard. Just after a restart it knows of no index, deleted or not.
   */
  Failure absence(ShardId shard) {
    return hasApplied && !byUuid.containsKey(shard.indexUuid())
        ? shard.gone()
        : shard.unavailable();
  }

  /** A copy that is being closed may still publish, even after a new one has taken its place. */
  void onEvent(Shard.Event event) {
    if (event instanceof Shard.Configured configured) {
      configuring.remove(configured.copy());
    } else if (event instanceof Shard.Published published
        && published.copy().equals(find(published.shard()))) {
      if (published.view() == null) {
        snapshots.withdraw(published.shard());
      } else {
        snapshots.publish(published.view());
      }
    }
  }

  /** Whether every copy has the mapping and settings of the last applied state. */
  boolean areConfigured() {
    return configuring.isEmpty();
  }

  /** Starts, configures and closes copies. */
  void apply(ClusterState state) {
    Map<String, Hosted> before = new LinkedHashMap<>(byUuid);
    byUuid.clear();
    hasApplied = true;

    for (IndexMetadata index : state.indices().values()) {
      Hosted old = before.remove(index.uuid());
      if (old != null
          && old.index().version() == index.version()
          && old.index().aliases().keySet().equals(index.aliases().keySet())
          && old.index().copyCount() == index.copyCount()
          && old.index().placements().equals(index.placements())) {
        byUuid.put(index.uuid(), old);
        continue;
      }
      Hosted hosted = host(index, old == null ? new TreeMap<>() : old.shards());
      byUuid.put(index.uuid(), hosted);
      hosted.shards().values().forEach(shard -> shard.tell(new Shard.Configure(index)));
      configuring.addAll(hosted.shards().values());
    }
    for (Hosted deleted : before.values()) {
      close(deleted.index(), deleted.shards(), true);
      snapshots.releaseIndex(deleted.index().uuid());
    }
  }

  /** Gives their roles to the copies whose placement or peers have changed. */
  void assign(long epoch, Peers peers) {
    Map<String, List<Placement>> now = new HashMap<>();
    byUuid.forEach(
        (uuid, hosted) -> {
          List<Placement> placements = hosted.index().placements();
          now.put(uuid, placements);
          if (epoch != assignedEpoch || !placements.equals(assigned.get(uuid))) {
            hosted
                .shards()
                .forEach(
                    (number, shard) -> shard.tell(new Shard.Assign(placements.get(number), peers)));
          }
        });
    assigned = now;
    assignedEpoch = epoch;
  }

  private Hosted host(IndexMetadata index, Map<Integer, ActorRef<Shard.Command>> running) {
    Map<Integer, ActorRef<Shard.Command>> shards = new TreeMap<>();
    for (int number = 0; number < index.shardCount(); number++) {
      if (index.placement(number).on(node) != null) {
        ActorRef<Shard.Command> shard = running.remove(number);
        shards.put(number, shard == null ? spawn.apply(index, number) : shard);
      }
    }
    close(index, running, false);
    return new Hosted(index, shards);
  }

  private void close(
      IndexMetadata index, Map<Integer, ActorRef<Shard.Command>> shards, boolean deleted) {
    shards.forEach(
        (number, shard) -> {
          snapshots.withdraw(ShardId.of(index, number));
          shard.tell(new Shard.Close(deleted));
        });
  }
}
