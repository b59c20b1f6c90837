package dev.shardlab.coordinator;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.network.Call;
import dev.shardlab.network.Failure;
import dev.shardlab.node.Master;
import dev.shardlab.node.Node;
import dev.shardlab.node.ProbedNode;
import dev.shardlab.node.Topology;
import dev.shardlab.operation.Operation;
import dev.shardlab.operation.Search;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.operation.Session;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.search.ShardSearch;
import dev.shardlab.segment.ShardStore;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.shard.ActorFixture;
import dev.shardlab.shard.NodeContext;
import dev.shardlab.shard.ShardId;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.pekko.actor.typed.ActorRef;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("limits")
class CoordinatorTest extends ActorFixture {
  private static final Coordinator.Options OPTIONS =
      new Coordinator.Options(Duration.ofMinutes(5), false, 0);
  private static final Duration LONG_ENOUGH = Duration.ofSeconds(20);
  private static final ClusterState STATE =
      apply(ClusterState.EMPTY, creation("events", "{'number_of_shards': 2}"));
  private static final IndexMetadata INDEX = STATE.index("events");

  private ProbedNode node;

  private ActorRef<Coordinator.Command> coordinator;

  @BeforeEach
  void startCoordinator() {
    node = ProbedNode.start(kit, 0);
    coordinator = kit.spawn(Coordinator.create(OPTIONS, NODE, STATE));
    coordinator.tell(new Coordinator.TopologyChanged(ProbedNode.topology(0, List.of(node))));
  }

  @Test
  void nodeThatIsPutOut_failsItsCalls_andServesAgainOnlyWithAFreshState() {
    CompletableFuture<SearchResponse> response = search();
    nextSearch();
    coordinator.tell(
        new Coordinator.TopologyChanged(ProbedNode.topology(1, List.of(ProbedNode.start(kit, 1)))));
    assertThat(refusal(response).cause().type()).isEqualTo(Session.DISCONNECTED);

    Topology rejoined = ProbedNode.topology(2, List.of(node));
    coordinator.tell(new Coordinator.TopologyChanged(rejoined));
    assertThat(refusal(search())).isEqualTo(Master.NO_MASTER);
    coordinator.tell(new Coordinator.Commit(STATE.with(rejoined.roster())));
    assertThat(run(session -> completedFuture(session.state().roster())).join())
        .isEqualTo(rejoined.roster());
  }

  @Test
  void shardThatNeverAnswers_isReportedAsFailed() {
    CompletableFuture<SearchResponse> response = search();
    answerWithNothing(nextSearch());
    nextSearch();
    node.node().expectNoMessage(A_MOMENT);
    advance(OPTIONS.patience().plusSeconds(1));

    SearchResponse.Shards shards = response.join().shards();
    assertThat(shards.successful()).isOne();
    assertThat(shards.failures())
        .singleElement()
        .satisfies(
            failure -> {
              assertThat(failure.shard()).isOne();
              assertThat(failure.reason().status()).isEqualTo(503);
            });
  }

  @Test
  void search_fails_whenEveryShardDoes() {
    CompletableFuture<SearchResponse> response = search();
    for (int shard = 0; shard < 2; shard++) {
      NODE.outbox().fail(nextSearch().replyTo(), Failure.rejected("search", 1));
    }
    assertThat(refusal(response).status()).isEqualTo(429);
    assertThat(refusal(response).reason()).isEqualTo("all shards failed");
  }

  @Test
  void searchWhoseCopyHasMoved_followsIt() {
    ProbedNode other = ProbedNode.start(kit, 1);
    Topology both = ProbedNode.topology(1, List.of(node, other));
    coordinator.tell(new Coordinator.TopologyChanged(both));
    CompletableFuture<SearchResponse> response = search();
    answerWithNothing(nextSearch());
    Node.Search late = nextSearch();

    // The same index, with its second shard on the second node.
    ClusterState moved =
        apply(
            ClusterState.EMPTY.with(both.roster()),
            creation("events", "{'number_of_shards': 2, 'number_of_replicas': 0}"));
    coordinator.tell(new Coordinator.Commit(moved));
    NODE.outbox().fail(late.replyTo(), late.query().shard().unavailable());
    answerWithNothing(
        other
            .node()
            .awaitAssert(
                () -> {
                  advance(A_MOMENT); // Lets the job look at the newest state.
                  return other.node().expectMessageClass(Node.Search.class, A_MOMENT);
                }));

    assertThat(response.join().shards().successful()).isEqualTo(2);
  }

  @Test
  void workInFlight_isBounded_andTheQueueMovesOn() {
    Operation<ClusterState> waitsForTheMaster = session -> session.change(creation("other", "{}"));
    for (int request = 0; request < Coordinator.MAX_RUNNING + Coordinator.MAX_WAITING; request++) {
      coordinator.tell(new Coordinator.Run<>(waitsForTheMaster, new CompletableFuture<>()));
    }
    assertThat(refusal(run(waitsForTheMaster)).status()).isEqualTo(429);

    List<Node.Command> running = node.node().receiveSeveralMessages(Coordinator.MAX_RUNNING);
    node.node().expectNoMessage(A_MOMENT);
    NODE.outbox().reply(((Node.ToMaster) running.get(0)).submit().replyTo(), STATE);
    node.node().expectMessageClass(Node.ToMaster.class);
    kit.stop(coordinator);
  }

  @Test
  void write_followsItsPrimary_untilItsAttemptsHaveTakenAMinute() {
    AtomicLong seconds = new AtomicLong();
    InstantSource time = () -> Instant.ofEpochSecond(seconds.get());
    NodeContext nodeContext =
        new NodeContext(
            NODE.engine(),
            NODE.cores(),
            time.withZone(ZoneOffset.UTC),
            NODE.outbox(),
            NODE.processor(),
            NODE.breaker(),
            NODE.cancellations());
    coordinator = kit.spawn(Coordinator.create(OPTIONS, nodeContext, STATE));
    coordinator.tell(new Coordinator.TopologyChanged(ProbedNode.topology(0, List.of(node))));
    ShardId shard = ShardId.of(INDEX, 0);

    CompletableFuture<?> write =
        run(session -> session.execute(shard, writes(0, false, List.of("{}"))));
    for (int attempt = 0; attempt < 2; attempt++) {
      Call call =
          node.node()
              .awaitAssert(
                  () -> {
                    advance(Duration.ofSeconds(2)); // Ends the pause before another attempt.
                    return (Call)
                        node.node().expectMessageClass(Node.Deliver.class, A_MOMENT).command();
                  });
      seconds.addAndGet(40);
      NODE.outbox().fail(call.replyTo(), shard.notPrimary());
    }

    assertThat(refusal(write).type()).isEqualTo(ShardId.NOT_PRIMARY);
  }

  @Test
  void operationThatThrows_givesUpItsPlace() {
    Operation<String> broken =
        session -> {
          throw EngineException.parsing("broken");
        };
    for (int request = 0; request <= Coordinator.MAX_RUNNING; request++) {
      assertThat(refusal(run(broken)).reason()).isEqualTo("broken");
    }
  }

  private CompletableFuture<SearchResponse> search() {
    return run(
        new Search(SearchScope.of("events"), query(ShardId.of(INDEX, 0), "{'size': 0}").request()));
  }

  private Node.Search nextSearch() {
    return node.node().expectMessageClass(Node.Search.class);
  }

  private static void answerWithNothing(Node.Search search) {
    Snapshot empty = new ShardStore("events", 0, INDEX.mapping(), NODE.clock()).snapshot();
    NODE.outbox()
        .reply(
            search.replyTo(),
            ShardSearch.query(
                    search.query().request(), empty, SearchEnvironment.of(Engine.ES7, NOW, 0))
                .result());
  }

  private <R> CompletableFuture<R> run(Operation<R> operation) {
    CompletableFuture<R> result = new CompletableFuture<>();
    coordinator.tell(new Coordinator.Run<>(operation, result));
    return result.orTimeout(LONG_ENOUGH.toSeconds(), TimeUnit.SECONDS);
  }

  private static Failure refusal(CompletableFuture<?> result) {
    return result.handle((value, error) -> Failure.of(error)).join();
  }
}
