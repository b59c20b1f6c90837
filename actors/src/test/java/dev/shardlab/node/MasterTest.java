package dev.shardlab.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.metadata.Change;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.Copy;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.Placement;
import dev.shardlab.metadata.ReportCopy;
import dev.shardlab.shard.ActorFixture;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.ActorRef;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MasterTest extends ActorFixture {
  private List<ProbedNode> nodes;
  private Queue<Long> storedEpochs;
  private ActorRef<Master.Command> master;

  @BeforeEach
  void startMaster() {
    nodes = List.of(ProbedNode.start(kit, 0), ProbedNode.start(kit, 1));
    storedEpochs = new LinkedBlockingQueue<>();
    Topology topology = ProbedNode.topology(0, nodes);
    master =
        kit.spawn(
            Master.create(
                nodes.get(0).environment(kit, NODE, storedEpochs::add),
                topology,
                ClusterState.EMPTY.with(topology.roster())));
  }

  @AfterEach
  void stopMaster() {
    kit.stop(master);
  }

  @Test
  void eachStep_waitsForEveryNode() {
    submit(creation("events", "{'number_of_shards': 3}"));
    for (Master.Step step : Master.Step.values()) {
      finish(nodes.get(0), step);
      nodes.get(0).node().expectNoMessage(A_MOMENT);
      replies.expectNoMessage(Duration.ofMillis(1));
      finish(nodes.get(1), step);
    }
    assertThat(answer(ClusterState.class).index("events").placements())
        .extracting(Placement::activeNodes)
        .containsExactly(List.of(0, 1), List.of(1, 0), List.of(0, 1));
    assertThat(storedEpochs).containsExactly(0L);
  }

  @Test
  void nextIndex_startsOnTheEmptiestNode() {
    publish(creation("first", "{'number_of_replicas': 0}"));
    assertThat(
            publish(creation("second", "{'number_of_replicas': 0}"))
                .index("second")
                .placement(0)
                .activeNodes())
        .containsExactly(1);
  }

  @Test
  void silentNode_isAskedAgain_untilTheRosterDropsIt() {
    submit(creation("events", "{'number_of_shards': 2}"));
    finish(nodes.get(0), Master.Step.STORE);
    submit(creation("events", "{}"));
    assertThat(failure().type()).as("the master goes on meanwhile").startsWith("resource_already");
    advance(Master.RESEND.plusMillis(1));
    assertThat(nodes.get(1).node().receiveSeveralMessages(2))
        .hasOnlyElementsOfType(Node.Publish.class);

    master.tell(new Master.TopologyChanged(ProbedNode.topology(1, nodes.subList(0, 1))));
    Stream.of(Master.Step.values()).forEach(step -> finish(nodes.get(0), step));
    Placement promoted = answer(ClusterState.class).index("events").placement(1);
    assertThat(promoted.activeNodes()).containsExactly(0);
    assertThat(promoted.term()).isEqualTo(2);
  }

  @Test
  void replacedPrimary_cannotStrikeOffACopy() {
    IndexMetadata index = publish(creation("events", "{}")).index("events");
    long replica = index.placement(0).copies().get(1).id();
    submit(new ReportCopy(index.uuid(), 0, 0, replica, false));
    assertThat(answer(ClusterState.class).index("events")).isEqualTo(index);
    assertThat(
            publish(new ReportCopy(index.uuid(), 0, 1, replica, false))
                .index("events")
                .placement(0)
                .copies())
        .extracting(Copy::status)
        .containsExactly(Copy.Status.ACTIVE, Copy.Status.REBUILDING);
  }

  @Test
  void resigningMaster_refusesTheChangesThatWait() {
    submit(creation("events", "{}"));

    master.tell(new Master.Resign());

    assertThat(failure()).isEqualTo(Master.NO_MASTER);
  }

  @Test
  void refusedChange_isNotPublished() {
    submit(creation("Events", "{}"));
    assertThat(failure().type()).isEqualTo("invalid_index_name_exception");
    assertThat(publish(creation("events", "{}")).version()).isOne();
  }

  private void submit(Change change) {
    master.tell(new Master.Submit(change, replyTo()));
  }

  private ClusterState publish(Change change) {
    submit(change);
    Stream.of(Master.Step.values()).forEach(step -> nodes.forEach(node -> finish(node, step)));
    return answer(ClusterState.class);
  }

  private void finish(ProbedNode node, Master.Step step) {
    Node.Publish publish = node.node().expectMessageClass(Node.Publish.class);
    assertThat(publish.step()).isEqualTo(step);
    master.tell(new Master.Done(step, publish.state().version(), node.number()));
  }
}
