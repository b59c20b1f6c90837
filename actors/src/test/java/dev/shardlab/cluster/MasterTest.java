package dev.shardlab.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.metadata.Change;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.shard.ActorFixture;
import java.util.List;
import org.apache.pekko.actor.typed.ActorRef;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MasterTest extends ActorFixture {
  private static final ClusterOptions OPTIONS = ClusterOptions.defaults();

  private List<ProbedNode> nodes;
  private ActorRef<Master.Command> master;

  @BeforeEach
  void startMaster() {
    nodes = List.of(ProbedNode.start(kit, 0), ProbedNode.start(kit, 1));
    master =
        kit.spawn(
            Master.create(OPTIONS, NODE.outbox(), nodes.stream().map(ProbedNode::member).toList()));
  }

  @Test
  void change_reachesTheCoordinators_onlyOnceEveryNodeHasAppliedIt() {
    ClusterState state = submit(creation("events", "{'number_of_shards': 3}"));
    assertThat(state.index("events").primaries()).containsExactly(0, 1, 0);

    master.tell(new Master.Applied(0, state.version()));
    nodes.get(0).coordinator().expectNoMessage(A_MOMENT);
    master.tell(new Master.Applied(1, state.version()));

    nodes.forEach(node -> node.coordinator().expectMessage(new Coordinator.Commit(state)));
    assertThat(answer(ClusterState.class)).isEqualTo(state);
  }

  @Test
  void nextIndex_startsOnTheEmptiestNode() {
    submit(creation("first", "{}"));
    assertThat(submit(creation("second", "{}")).index("second").primaries()).containsExactly(1);
  }

  @Test
  void silentNode_delaysAChange_butNotForEver() {
    ClusterState state = submit(creation("events", "{}"));
    master.tell(new Master.Applied(0, state.version()));
    master.tell(new Master.Submit(creation("events", "{}"), replyTo()));
    assertThat(failure().type()).as("the master goes on meanwhile").startsWith("resource_already");
    advance(OPTIONS.patience());
    assertThat(answer(ClusterState.class)).isEqualTo(state);
  }

  @Test
  void refusedChange_isNotPublished() {
    master.tell(new Master.Submit(creation("Events", "{}"), replyTo()));
    assertThat(failure().type()).isEqualTo("invalid_index_name_exception");
    assertThat(submit(creation("events", "{}")).version()).isOne();
  }

  private ClusterState submit(Change change) {
    master.tell(new Master.Submit(change, replyTo()));
    return nodes.get(0).node().expectMessageClass(Node.Apply.class).state();
  }
}
