package dev.shardlab.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.cache.Caches;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.DeleteIndices;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.network.Address;
import dev.shardlab.shard.ActorFixture;
import dev.shardlab.shard.Shard;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.StoreStats;
import dev.shardlab.shard.StoreTask;
import java.util.List;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NodeTest extends ActorFixture {
  private static final ClusterState CREATED =
      apply(ClusterState.EMPTY, creation("events", "{'number_of_shards': 2}"));

  private ProbedNode probes;
  private TestProbe<Master.Command> master;
  private ActorRef<Node.Command> node;

  @BeforeEach
  void startNode() {
    probes = ProbedNode.start(kit, 0);
    master = kit.createTestProbe();
    node = kit.spawn(Node.create(probes.setting(kit, NODE, epoch -> {}), ClusterState.EMPTY));
    node.tell(new Node.Regroup(ProbedNode.topology(0, List.of(ProbedNode.start(kit, 1), probes))));
  }

  @Test
  void node_acknowledgesOnceItsShardsHavePublished_andRefusesCallsAfterADelete() {
    Node.Deliver measure =
        new Node.Deliver(
            ShardId.of(CREATED.index("events"), 1),
            new Shard.Execute(new StoreTask.Measure(), replyTo()));

    take(Master.Step.APPLY, CREATED);
    assertThat(probes.requestCache().receiveSeveralMessages(2))
        .hasOnlyElementsOfType(Caches.Published.class);
    node.tell(measure);
    assertThat(answer(StoreStats.class)).isEqualTo(StoreStats.NONE);
    take(Master.Step.ROUTE, CREATED);
    probes.coordinator().expectMessage(new Coordinator.Commit(CREATED));

    take(Master.Step.APPLY, apply(CREATED, new DeleteIndices(IndexPattern.of("events"))));
    assertThat(probes.requestCache().receiveSeveralMessages(2))
        .hasOnlyElementsOfType(Caches.Closed.class);
    node.tell(measure);
    assertThat(failure().status()).isEqualTo(404);
  }

  @Test
  void newMaster_carriesOnFromItsStoredState_andIgnoresTheOldOne() {
    take(Master.Step.STORE, CREATED);
    node.tell(new Node.Regroup(ProbedNode.topology(1, List.of(probes))));
    ClusterState next = probes.node().expectMessageClass(Node.Publish.class).state();
    assertThat(next.roster().epoch()).isOne();
    assertThat(next.indices()).containsOnlyKeys("events");

    node.tell(new Node.Publish(Master.Step.STORE, CREATED, new Address<>(1, master.ref())));
    master.expectNoMessage(A_MOMENT);
  }

  private void take(Master.Step step, ClusterState state) {
    node.tell(new Node.Publish(step, state, new Address<>(1, master.ref())));
    master.expectMessage(new Master.Done(step, state.version(), 0));
  }
}
