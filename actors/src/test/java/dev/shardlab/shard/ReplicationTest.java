package dev.shardlab.shard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.metadata.AddFields;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.Copy;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.Placement;
import dev.shardlab.metadata.ReportCopy;
import dev.shardlab.metadata.Roster;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.Transport;
import java.util.List;
import org.apache.pekko.actor.typed.ActorRef;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A primary and a replica, with the test as the network between them. */
class ReplicationTest extends ActorFixture {
  private static final ClusterState STATE =
      apply(ClusterState.EMPTY.with(Roster.initial(2)), creation("events", "{}"));
  private static final IndexMetadata INDEX = STATE.index("events");
  private static final Copy FIRST = INDEX.placement(0).copies().get(0);
  private static final Copy SECOND = INDEX.placement(0).copies().get(1);

  private ProbedPeers peers;
  private ActorRef<Shard.Command> primary;
  private ActorRef<Shard.Command> replica;

  @BeforeEach
  void startCopies() {
    peers = ProbedPeers.start(kit);
    primary = start(0);
    replica = start(1);
    assign(primary, 1, FIRST, SECOND);
    assign(replica, 1, FIRST, SECOND);
  }

  @AfterEach
  void stopCopies() {
    kit.stop(primary);
    kit.stop(replica);
  }

  @Test
  void write_isAcknowledged_onlyOnceTheReplicaHasIt() {
    Shard.Replicate batch = write(primary, 0);
    replies.expectNoMessage(A_MOMENT);
    replica.tell(batch);
    assertThat(done().copies()).isEqualTo(new WriteOutcome.Copies(2, 2, 0));
    assertThat(documents(replica)).isOne();
  }

  @Test
  void lostShipment_isSentAgain_andEachIsRepeatedOnceAndInOrder() {
    write(primary, 0);
    replica.tell(write(primary, 1));
    assertThat(documents(replica)).isZero();
    for (int tick = 0; tick < 2; tick++) {
      documents(primary);
      advance(Primary.TICK.plusMillis(1));
    }
    List<Shard.Remote> again = peers.copies().receiveSeveralMessages(2);
    again.forEach(replica::tell);
    again.forEach(replica::tell);
    assertThat(List.of(done().seqNo(), done().seqNo())).containsExactly(0L, 1L);
    replica.tell(new Shard.Execute(new StoreTask.Measure(), replyTo()));
    assertThat(answer(StoreStats.class).indexed()).isEqualTo(2);
  }

  @Test
  void copyThatIsAway_mustBeStruckOffByTheMaster_beforeAWriteIsAcknowledged() {
    assign(primary, 1, FIRST, new Copy(SECOND.member(), SECOND.id(), Copy.Status.AWAY));
    peers.master().expectNoMessage(A_MOMENT);
    write(primary, 0);
    peers.master().expectMessage(new ReportCopy(INDEX.uuid(), 0, 1, SECOND.id(), false));
    replies.expectNoMessage(A_MOMENT);
    assign(primary, 1, FIRST);
    assertThat(done().result()).isEqualTo(WriteOutcome.Result.CREATED);
  }

  @Test
  void replacedPrimary_acknowledgesNothing_andLosesWhatItAloneHad() {
    assign(replica, 2, SECOND, FIRST);
    Shard.Remote image = peers.copies().receiveMessage();
    replica.tell(write(primary, 0));
    replies.expectNoMessage(A_MOMENT);

    assign(primary, 2, SECOND, FIRST);
    assertThat(failure().type()).isEqualTo(ShardId.NOT_PRIMARY);
    primary.tell(image);
    assertThat(documents(primary)).isZero();
    primary.tell(write(replica, 1));
    assertThat(done().primaryTerm()).isEqualTo(2);
  }

  @Test
  void rebuiltCopy_isReported_onlyWhenItHasTheWritesThatDidNotWaitForIt() {
    assign(primary, 1, FIRST);
    primary.tell(new Shard.Execute(writes(0, true, List.of("{'n': 0}")), replyTo()));
    done();
    assign(primary, 1, FIRST, new Copy(SECOND.member(), 9, Copy.Status.REBUILDING));
    Shard.Remote image = peers.copies().receiveMessage();
    Shard.Replicate later = write(primary, 1);
    done();

    replica.tell(image);
    peers.master().expectNoMessage(A_MOMENT);
    replica.tell(later);
    peers.master().expectMessage(new ReportCopy(INDEX.uuid(), 0, 1, 9, true));
    assertThat(documents(replica)).isEqualTo(2);
  }

  @Test
  void shipment_waitsForTheMappingThatItNeeds() {
    IndexMetadata wider =
        apply(
                STATE,
                new AddFields(
                    INDEX.uuid(),
                    INDEX.version(),
                    json("{'properties': {'novel': {'type': 'long'}}}")))
            .index("events");
    configure(primary, wider);
    primary.tell(new Shard.Execute(writes(0, true, List.of("{'novel': 1}")), replyTo()));
    replica.tell(peers.copies().receiveMessage());
    assertThat(documents(replica)).isZero();
    configure(replica, wider);
    done();
    assertThat(documents(replica)).isOne();
  }

  @Test
  void primaryOfADeletedIndex_doesNotWaitForItsReplica() {
    write(primary, 0);

    primary.tell(new Shard.Close(true));

    assertThat(failure().type()).isEqualTo(ShardId.NOT_PRIMARY);
  }

  private ActorRef<Shard.Command> start(int node) {
    NodeContext profile =
        new NodeContext(
            NODE.engine(),
            1,
            NODE.clock(),
            new Outbox(node, Transport.DIRECT),
            Processor.REAL,
            MemoryBreaker.NONE,
            new Cancellations());
    ActorRef<Shard.Command> shard =
        kit.spawn(Shard.create(INDEX, 0, profile, kit.<Shard.Event>createTestProbe().ref()));
    configure(shard, INDEX);
    return shard;
  }

  private void configure(ActorRef<Shard.Command> shard, IndexMetadata index) {
    shard.tell(new Shard.Configure(index));
  }

  private void assign(ActorRef<Shard.Command> shard, long term, Copy... copies) {
    shard.tell(new Shard.Assign(new Placement(term, List.of(copies)), peers));
  }

  private Shard.Replicate write(ActorRef<Shard.Command> shard, int id) {
    shard.tell(new Shard.Execute(writes(id, true, List.of("{'n': 1}")), replyTo()));
    return peers.copies().expectMessageClass(Shard.Replicate.class);
  }

  private WriteOutcome.Done done() {
    return (WriteOutcome.Done) answer(WriteBatch.Progress.class).outcomes().get(0);
  }

  private long documents(ActorRef<Shard.Command> shard) {
    shard.tell(new Shard.Execute(new StoreTask.Measure(), replyTo()));
    return answer(StoreStats.class).documents();
  }
}
