package dev.shardlab.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.coordinator.Coordinator;
import dev.shardlab.metadata.Allocator;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.DeleteIndices;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.Roster;
import dev.shardlab.network.Address;
import dev.shardlab.query.SliceSettings;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.ShardResult;
import dev.shardlab.shard.ActorFixture;
import dev.shardlab.shard.Lease;
import dev.shardlab.shard.SearchClock;
import dev.shardlab.shard.Shard;
import dev.shardlab.shard.ShardId;
import dev.shardlab.shard.ShardQuery;
import dev.shardlab.shard.SnapshotTask;
import dev.shardlab.shard.StoreStats;
import dev.shardlab.shard.StoreTask;
import dev.shardlab.shard.WriteBatch;
import java.util.List;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NodeTest extends ActorFixture {
  private static final ClusterState CREATED =
      apply(ClusterState.EMPTY, creation("events", "{'number_of_shards': 2}"));

  private static final ShardId SHARD = ShardId.of(CREATED.index("events"), 0);

  private ProbedNode probes;
  private TestProbe<Master.Command> master;
  private ActorRef<Node.Command> node;

  @BeforeEach
  void startNode() {
    probes = ProbedNode.start(kit, 0);
    master = kit.createTestProbe();
    node = kit.spawn(Node.create(probes.environment(kit, NODE, epoch -> {}), ClusterState.EMPTY));
    node.tell(
        new Node.TopologyChanged(
            ProbedNode.topology(0, List.of(ProbedNode.start(kit, 1), probes))));
  }

  @Test
  void node_acknowledgesOnceItsShardsHavePublished_andRefusesCallsAfterADelete() {
    Node.Deliver measure =
        new Node.Deliver(
            ShardId.of(CREATED.index("events"), 1),
            new Shard.Execute(new StoreTask.Measure(), replyTo()));

    take(Master.Step.APPLY, CREATED);
    assertThat(count(null, false)).isZero();
    node.tell(measure);
    assertThat(answer(StoreStats.class).documents()).isZero();
    take(Master.Step.ROUTE, CREATED);
    probes.coordinator().expectMessage(new Coordinator.Commit(CREATED));

    take(Master.Step.APPLY, apply(CREATED, new DeleteIndices(IndexPattern.of("events"))));
    searchAll(null, false);
    assertThat(failure().type()).isEqualTo("index_not_found_exception");
    node.tell(measure);
    assertThat(failure().status()).isEqualTo(404);
  }

  @Test
  void newMaster_carriesOnFromItsStoredState_andIgnoresTheOldOne() {
    take(Master.Step.STORE, CREATED);
    node.tell(new Node.TopologyChanged(ProbedNode.topology(1, List.of(probes))));
    ClusterState next = probes.node().expectMessageClass(Node.Publish.class).state();
    assertThat(next.roster().epoch()).isOne();
    assertThat(next.indices()).containsOnlyKeys("events");

    node.tell(new Node.Publish(Master.Step.STORE, CREATED, new Address<>(1, master.ref())));
    master.expectNoMessage(A_MOMENT);
  }

  @Test
  void nodeWithNoStateYet_doesNotSayThatAnIndexIsGone() {
    searchAll(null, false);

    assertThat(failure()).isEqualTo(SHARD.unavailable());
  }

  @Test
  void searchThatThrows_failsAlone_andTheDocumentsStay() {
    createWithOneDocument();

    node.tell(
        new Node.Search(query(SHARD, "{'query': {'term': {'n': 'not a number'}}}"), replyTo()));

    assertThat(failure().status()).isEqualTo(400);
    assertThat(count(null, false)).isOne();
  }

  @Test
  void searchPastItsDeadline_saysThatItTimedOut() {
    createWithOneDocument();
    SearchRequest request = query(SHARD, "{'aggs': {'a': {'sum': {'field': 'n'}}}}").request();
    SearchClock late = new SearchClock(NOW, NOW - 1, 0);

    node.tell(
        new Node.Search(
            new ShardQuery(SHARD, ONLY_SHARD, SliceSettings.NONE, request, late, null, null, false),
            replyTo()));

    assertThat(answer(ShardResult.class).timedOut()).isTrue();
  }

  @Test
  void lease_keepsItsSnapshot_untilReleased() {
    createWithOneDocument();
    count(LEASE, false);
    write(1);
    assertThat(count(LEASE, true)).isOne();

    node.tell(new Node.Release(SHARD, LEASE.id()));

    assertLeaseHasEnded();
  }

  @Test
  void lease_runsOut() {
    createWithOneDocument();
    count(LEASE, false);

    advance(LEASE.keepAlive().plusSeconds(1));

    assertLeaseHasEnded();
  }

  @Test
  void lease_outlivesItsCopy_butNotItsIndex() {
    createWithOneDocument();
    count(LEASE, false);

    ClusterState elsewhere =
        Allocator.settle(CREATED.with(new Roster(0, List.of(new Roster.Member(0, 1)))));
    take(Master.Step.APPLY, elsewhere);
    searchAll(null, false);
    assertThat(failure()).isEqualTo(SHARD.unavailable());
    assertThat(count(LEASE, true)).isOne();

    take(Master.Step.APPLY, apply(elsewhere, new DeleteIndices(IndexPattern.of("events"))));
    assertLeaseHasEnded();
  }

  @Test
  void hitsOfACachedResult_canBeFetched() {
    createWithOneDocument();
    ShardQuery all = query(SHARD, "{}");
    node.tell(
        new Node.Search(
            new ShardQuery(
                SHARD,
                ONLY_SHARD,
                SliceSettings.NONE,
                all.request(),
                all.clock(),
                true,
                null,
                false),
            replyTo()));
    ShardResult first = answer(ShardResult.class);
    node.tell(
        new Node.Search(
            new ShardQuery(
                SHARD,
                ONLY_SHARD,
                SliceSettings.NONE,
                all.request(),
                all.clock(),
                true,
                LEASE,
                false),
            replyTo()));
    assertThat(answer(ShardResult.class)).isSameAs(first);

    SnapshotTask<?> fetch =
        new SnapshotTask.Fetch(all.request(), ONLY_SHARD, all.clock(), first.ranked());
    node.tell(new Node.Read(SHARD, fetch, LEASE, true, replyTo()));

    assertThat((List<?>) answer(List.class)).hasSize(1);
  }

  private void createWithOneDocument() {
    take(Master.Step.APPLY, CREATED);
    take(Master.Step.ROUTE, CREATED);
    write(0);
  }

  private void write(int id) {
    node.tell(
        new Node.Deliver(
            SHARD, new Shard.Execute(writes(id, true, List.of("{'n': 1}")), replyTo())));
    answer(WriteBatch.Progress.class);
  }

  private long count(Lease lease, boolean resumes) {
    searchAll(lease, resumes);
    return answer(ShardResult.class).total();
  }

  private void assertLeaseHasEnded() {
    searchAll(LEASE, true);
    assertThat(failure().type()).isEqualTo("search_context_missing_exception");
  }

  private void searchAll(Lease lease, boolean resumes) {
    ShardQuery all = query(SHARD, "{}");
    node.tell(
        new Node.Search(
            new ShardQuery(
                SHARD,
                ONLY_SHARD,
                SliceSettings.NONE,
                all.request(),
                all.clock(),
                null,
                lease,
                resumes),
            replyTo()));
  }

  private void take(Master.Step step, ClusterState state) {
    node.tell(new Node.Publish(step, state, new Address<>(1, master.ref())));
    master.expectMessage(new Master.Done(step, state.version(), 0));
  }
}
