package dev.shardlab.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.shardlab.cache.CacheControl;
import dev.shardlab.cache.LookupCounter;
import dev.shardlab.cache.QueryCache;
import dev.shardlab.engine.EngineException;
import dev.shardlab.network.Failure;
import dev.shardlab.network.LoggedDefects;
import dev.shardlab.network.Supervision;
import dev.shardlab.operation.Operation;
import dev.shardlab.shard.ActorFixture;
import dev.shardlab.shard.SearcherPool;
import dev.shardlab.shard.ShardId;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DefectsTest extends ActorFixture {
  private LoggedDefects defects;

  @BeforeEach
  void collectTheLog() {
    defects = new LoggedDefects();
  }

  @AfterEach
  void restoreTheLog() {
    defects.close();
  }

  @Test
  void illegalArgument_isA500_andIsLoggedOnce() {
    EngineException error = errorOf(session -> completedFuture(Integer.parseInt("x")));

    assertThat(error.status()).isEqualTo(500);
    assertThat(error.reason()).contains(".java:");
    assertThat(defects.errors()).singleElement().isInstanceOf(NumberFormatException.class);
  }

  @Test
  void stackOverflow_isA500() {
    assertThat(errorOf(session -> completedFuture(depth(0))).status()).isEqualTo(500);
    assertThat(defects.errors()).singleElement().isInstanceOf(StackOverflowError.class);
  }

  @Test
  void operationThatWaitsForNothing_failsAtOnce() {
    assertThat(errorOf(session -> new CompletableFuture<>()).status()).isEqualTo(500);
    assertThat(defects.errors()).hasSize(1);
  }

  @Test
  void refusal_isNotLogged_whateverItsCause() {
    Failure failure =
        Failure.of(EngineException.parsing("bad").causedBy(new IllegalArgumentException("worse")));

    assertThat(failure.status()).isEqualTo(400);
    assertThat(failure.toJson().path("caused_by"))
        .isEqualTo(json("{'type': 'illegal_argument_exception', 'reason': 'worse'}"));
    assertThat(defects.errors()).isEmpty();
  }

  @Test
  void actorThatThrows_failsTheCall_andGoesOn() {
    ActorRef<SearcherPool.Command> pool = kit.<SearcherPool.Command>createTestProbe().ref();
    ActorRef<QueryCache.Command> cache =
        kit.spawn(
            Supervision.resuming(
                QueryCache.create(NODE.outbox(), 0, new LookupCounter(), pool), NODE.outbox()));
    ShardId unpublished = new ShardId("events", "uuid", 0);

    for (int call = 0; call < 2; call++) {
      cache.tell(new CacheControl(CacheControl.Cache.QUERY, unpublished, false, replyTo()));
      assertThat(failure().status()).isEqualTo(500);
    }
    assertThat(defects.errors()).hasSize(2);
  }

  @Test
  void actorThatThrows_withNobodyToTell_isLogged() {
    ActorRef<Integer> actor =
        kit.spawn(
            Supervision.resuming(
                Behaviors.<Integer>receiveMessage(
                    start -> depth(start) > 0 ? Behaviors.same() : Behaviors.stopped()),
                NODE.outbox()));

    actor.tell(0);

    replies.awaitAssert(
        () -> assertThat(defects.errors()).singleElement().isInstanceOf(StackOverflowError.class));
  }

  private static int depth(int reached) {
    return reached < 0 ? reached : depth(reached + 1) + 1;
  }

  private static EngineException errorOf(Operation<?> operation) {
    try (Cluster cluster = Cluster.start(ClusterOptions.defaults())) {
      return catchThrowableOfType(EngineException.class, () -> cluster.execute(operation));
    }
  }
}
