package dev.shardlab.cluster;

import dev.shardlab.cache.QueryCache;
import dev.shardlab.cache.RequestCache;
import dev.shardlab.network.Address;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;

/** A node whose actors are probes. */
record ProbedNode(
    int number,
    TestProbe<Node.Command> node,
    TestProbe<Coordinator.Command> coordinator,
    TestProbe<RequestCache.Command> requestCache,
    TestProbe<QueryCache.Command> queryCache) {
  static ProbedNode start(ActorTestKit kit, int number) {
    return new ProbedNode(
        number,
        kit.createTestProbe(),
        kit.createTestProbe(),
        kit.createTestProbe(),
        kit.createTestProbe());
  }

  Member member() {
    return new Member(
        new Address<>(number, node.ref()),
        new Address<>(number, coordinator.ref()),
        new Address<>(number, requestCache.ref()),
        new Address<>(number, queryCache.ref()));
  }
}
