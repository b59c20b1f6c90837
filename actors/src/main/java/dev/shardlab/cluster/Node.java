package dev.shardlab.cluster;

import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.network.Address;
import dev.shardlab.shard.NodeProfile;
import dev.shardlab.shard.SearcherPool;
import dev.shardlab.shard.Shard;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.ShardListener;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;

/** Hosts the shard copies that the master has put on one node, and routes calls to them. */
final class Node extends AbstractBehavior<Node.Command> {
  sealed interface Command {}

  record Apply(ClusterState state, Address<Master.Command> master) implements Command {}

  record Deliver(ShardId shard, Shard.Remote command) implements Command {}

  private record ShardConfigured() implements Command {}

  private record Hosted(IndexMetadata index, Map<Integer, ActorRef<Shard.Command>> shards) {}

  private final NodeProfile profile;
  private final ShardListener listener;
  private final ActorRef<SearcherPool.Command> searchers;
  private final ActorRef<Shard.Configured> configured;
  private final Map<String, Hosted> byUuid = new LinkedHashMap<>();

  /** States are applied one at a time. The first one here waits for its shards. */
  private final Deque<Apply> applying = new ArrayDeque<>();

  private int awaitedShards;

  private Node(
      ActorContext<Command> context,
      NodeProfile profile,
      ShardListener listener,
      ActorRef<SearcherPool.Command> searchers) {
    super(context);
    this.profile = profile;
    this.listener = listener;
    this.searchers = searchers;
    this.configured = context.messageAdapter(Shard.Configured.class, done -> new ShardConfigured());
  }

  static Behavior<Command> create(
      NodeProfile profile, ShardListener listener, ActorRef<SearcherPool.Command> searchers) {
    return Behaviors.setup(context -> new Node(context, profile, listener, searchers));
  }

  @Override
  public Receive<Command> createReceive() {
    return newReceiveBuilder()
        .onMessage(Deliver.class, this::onDeliver)
        .onMessage(Apply.class, this::onApply)
        .onMessage(ShardConfigured.class, done -> onShardConfigured())
        .build();
  }

  private Behavior<Command> onDeliver(Deliver deliver) {
    Hosted hosted = byUuid.get(deliver.shard().indexUuid());
    ActorRef<Shard.Command> shard =
        hosted == null ? null : hosted.shards().get(deliver.shard().shard());
    if (shard != null) {
      shard.tell(deliver.command());
    } else if (deliver.command() instanceof Shard.Call call) {
      profile.outbox().fail(call.replyTo(), deliver.shard().gone());
    }
    return this;
  }

  private Behavior<Command> onApply(Apply apply) {
    applying.add(apply);
    if (applying.size() == 1) {
      configureShards(apply.state());
    }
    return acknowledgeIfReady();
  }

  private Behavior<Command> onShardConfigured() {
    awaitedShards--;
    return acknowledgeIfReady();
  }

  private Behavior<Command> acknowledgeIfReady() {
    while (awaitedShards == 0 && !applying.isEmpty()) {
      Apply done = applying.remove();
      profile
          .outbox()
          .send(done.master(), new Master.Applied(profile.outbox().node(), done.state().version()));
      if (!applying.isEmpty()) {
        configureShards(applying.element().state());
      }
    }
    return this;
  }

  private void configureShards(ClusterState state) {
    Map<String, Hosted> before = new LinkedHashMap<>(byUuid);
    byUuid.clear();
    for (IndexMetadata index : state.indices().values()) {
      Hosted old = before.remove(index.uuid());
      Hosted hosted = new Hosted(index, old == null ? spawnShards(index) : old.shards());
      byUuid.put(index.uuid(), hosted);
      if (old == null || old.index().version() != index.version()) {
        awaitedShards += hosted.shards().size();
        hosted
            .shards()
            .values()
            .forEach(shard -> shard.tell(new Shard.Configure(index, configured)));
      }
    }
    before
        .values()
        .forEach(
            deleted -> deleted.shards().values().forEach(shard -> shard.tell(new Shard.Close())));
  }

  private Map<Integer, ActorRef<Shard.Command>> spawnShards(IndexMetadata index) {
    Map<Integer, ActorRef<Shard.Command>> shards = new TreeMap<>();
    for (int shard = 0; shard < index.shardCount(); shard++) {
      if (index.nodeOf(shard) == profile.outbox().node()) {
        shards.put(
            shard,
            getContext().spawnAnonymous(Shard.create(index, shard, profile, listener, searchers)));
      }
    }
    return shards;
  }
}
