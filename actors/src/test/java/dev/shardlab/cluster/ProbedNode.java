package dev.shardlab.cluster;

import dev.shardlab.cache.Caches;
import dev.shardlab.cache.LookupCounter;
import dev.shardlab.cache.QueryCache;
import dev.shardlab.cache.RequestCache;
import dev.shardlab.metadata.Roster;
import dev.shardlab.network.Address;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.Transport;
import dev.shardlab.shard.NodeProfile;
import dev.shardlab.shard.SearcherPool;
import java.time.Clock;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;

/** A node whose actors are probes, but for the keeper of scrolls. */
record ProbedNode(
    int number,
    TestProbe<Node.Command> node,
    TestProbe<Coordinator.Command> coordinator,
    ActorRef<SearchContexts.Command> scrolls) {
  static ProbedNode start(ActorTestKit kit, int number) {
    return new ProbedNode(
        number,
        kit.createTestProbe(),
        kit.createTestProbe(),
        kit.spawn(SearchContexts.create(new Outbox(number, Transport.DIRECT), Clock.systemUTC())));
  }

  Member member() {
    return new Member(new Address<>(number, node.ref()), new Address<>(number, scrolls));
  }

  static Topology topology(long epoch, List<ProbedNode> nodes) {
    return new Topology(
        new Roster(epoch, nodes.stream().map(node -> new Roster.Seat(node.number(), 0)).toList()),
        nodes.stream().collect(Collectors.toMap(ProbedNode::number, ProbedNode::member)));
  }

  /** For a real node or master in this one's place, with real caches and searchers. */
  Node.Setting setting(ActorTestKit kit, NodeProfile profile, LongConsumer onStored) {
    var pool = kit.spawn(SearcherPool.create(profile, 1, 10));
    var queries =
        kit.spawn(QueryCache.create(profile.outbox(), 1 << 20, new LookupCounter(), pool));
    Caches caches =
        new Caches(
            kit.spawn(RequestCache.create(profile, 1 << 20, new LookupCounter(), queries)),
            queries);
    return new Node.Setting(
        profile, 0, caches, pool, coordinator.ref(), onStored, () -> {}, view -> {});
  }
}
