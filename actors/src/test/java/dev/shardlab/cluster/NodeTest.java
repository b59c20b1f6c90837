package dev.shardlab.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.cache.Caches;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.DeleteIndices;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.network.Address;
import dev.shardlab.shard.ActorFixture;
import dev.shardlab.shard.SearcherPool;
import dev.shardlab.shard.Shard;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.StoreStats;
import dev.shardlab.shard.StoreTask;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.junit.jupiter.api.Test;

class NodeTest extends ActorFixture {
  @Test
  void node_acknowledgesOnceItsShardsHavePublished_andRefusesCallsAfterADelete() {
    ProbedNode probes = ProbedNode.start(kit, 0);
    Caches caches = new Caches(probes.requestCache().ref(), probes.queryCache().ref());
    TestProbe<Master.Command> master = kit.createTestProbe();
    ActorRef<Node.Command> node =
        kit.spawn(Node.create(NODE, caches, kit.spawn(SearcherPool.create(NODE, caches, 1, 1))));
    ClusterState created = apply(ClusterState.EMPTY, creation("events", "{'number_of_shards': 2}"));
    ClusterState deleted = apply(created, new DeleteIndices(IndexPattern.of("events")));
    Node.Deliver measure =
        new Node.Deliver(
            ShardId.of(created.index("events"), 1),
            new Shard.Execute(new StoreTask.Measure(), replyTo()));

    node.tell(new Node.Apply(created, new Address<>(0, master.ref())));
    master.expectMessage(new Master.Applied(0, 1));
    assertThat(probes.requestCache().receiveSeveralMessages(2))
        .hasOnlyElementsOfType(Caches.Published.class);
    node.tell(measure);
    assertThat(answer(StoreStats.class)).isEqualTo(StoreStats.NONE);

    node.tell(new Node.Apply(deleted, new Address<>(0, master.ref())));
    master.expectMessage(new Master.Applied(0, 2));
    assertThat(probes.requestCache().receiveSeveralMessages(2))
        .hasOnlyElementsOfType(Caches.Closed.class);
    node.tell(measure);
    assertThat(failure().status()).isEqualTo(404);
  }
}
