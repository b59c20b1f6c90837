package dev.shardlab.cluster;

import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.Placement;
import dev.shardlab.network.Failure;
import dev.shardlab.shard.Peers;
import dev.shardlab.shard.Shard;
import dev.shardlab.shard.ShardId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.apache.pekko.actor.typed.ActorRef;
import org.jspecify.annotations.Nullable;

/** The shard copies on one node, kept in step with the cluster state. */
final class HostedShards {
  private record Hosted(IndexMetadata index, Map<Integer, ActorRef<Shard.Command>> shards) {}

  private final int node;
  private final BiFunction<IndexMetadata, Integer, ActorRef<Shard.Command>> spawn;
  private final Map<String, Hosted> byUuid = new LinkedHashMap<>();
  private Map<String, List<Placement>> assigned = Map.of();
  private long assignedEpoch;

  HostedShards(int node, BiFunction<IndexMetadata, Integer, ActorRef<Shard.Command>> spawn) {
    this.node = node;
    this.spawn = spawn;
  }

  @Nullable ActorRef<Shard.Command> find(ShardId shard) {
    Hosted hosted = byUuid.get(shard.indexUuid());
    return hosted == null ? null : hosted.shards().get(shard.shard());
  }

  /** Why {@link #find} found nothing. */
  Failure absence(ShardId shard) {
    return byUuid.containsKey(shard.indexUuid()) ? shard.unavailable() : shard.gone();
  }

  /** Starts, configures and closes copies, and counts those that will report back. */
  int apply(ClusterState state, ActorRef<Shard.Configured> replyTo) {
    Map<String, Hosted> before = new LinkedHashMap<>(byUuid);
    byUuid.clear();
    int configured = 0;
    for (IndexMetadata index : state.indices().values()) {
      Hosted old = before.remove(index.uuid());
      if (old != null
          && old.index().version() == index.version()
          && old.index().copyCount() == index.copyCount()
          && old.index().placements().equals(index.placements())) {
        byUuid.put(index.uuid(), old);
        continue;
      }
      Hosted hosted = host(index, old == null ? new TreeMap<>() : old.shards());
      byUuid.put(index.uuid(), hosted);
      hosted.shards().values().forEach(shard -> shard.tell(new Shard.Configure(index, replyTo)));
      configured += hosted.shards().size();
    }
    before.values().forEach(deleted -> close(deleted.shards()));
    return configured;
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
    close(running);
    return new Hosted(index, shards);
  }

  private static void close(Map<Integer, ActorRef<Shard.Command>> shards) {
    shards.values().forEach(shard -> shard.tell(new Shard.Close()));
  }
}
