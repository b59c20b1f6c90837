package dev.shardlab.node;

import dev.shardlab.cache.Caches;
import dev.shardlab.cache.LookupCounter;
import dev.shardlab.cache.QueryCache;
import dev.shardlab.cache.RequestCache;
import dev.shardlab.coordinator.Coordinator;
import dev.shardlab.metadata.Roster;
import dev.shardlab.network.Address;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.Transport;
import dev.shardlab.shard.NodeContext;
import dev.shardlab.shard.SearcherPool;
import java.time.Clock;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;

/** A node whose actors are probes, but for the keeper of scrolls. */
public record ProbedNode(
    int number,
    TestProbe<Node.Command> node,
    TestProbe<Coordinator.Command> coordinator,
    ActorRef<SearchContexts.Command> scrolls) {
  public static ProbedNode start(ActorTestKit kit, int number) {
    return new ProbedNode(
        number,
        kit.createTestProbe(),
        kit.createTestProbe(),
        kit.spawn(SearchContexts.create(new Outbox(number, Transport.DIRECT), Clock.systemUTC())));
  }

  public NodeAddresses member() {
    return new NodeAddresses(new Address<>(number, node.ref()), new Address<>(number, scrolls));
  }

  public static Topology topology(long epoch, List<ProbedNode> nodes) {
    return new Topology(
        new Roster(epoch, nodes.stream().map(node -> new Roster.Member(node.number(), 0)).toList()),
        nodes.stream().collect(Collectors.toMap(ProbedNode::number, ProbedNode::member)));
  }

  /** For a real node or master in this one's place, with real caches and searchers. */
  Node.Environment environment(ActorTestKit kit, NodeContext nodeContext, LongConsumer onStored) {
    var pool = kit.spawn(SearcherPool.create(nodeContext, 1, 10));
    var queries =
        kit.spawn(QueryCache.create(nodeContext.outbox(), 1 << 20, new LookupCounter(), pool));
    Caches caches =
        new Caches(
            kit.spawn(RequestCache.create(nodeContext, 1 << 20, new LookupCounter(), queries)),
            queries);
    return new Node.Environment(
        nodeContext,
        0,
        caches,
        pool,
        onStored,
        state -> coordinator.ref().tell(new Coordinator.Commit(state)),
        view -> {});
  }
}
