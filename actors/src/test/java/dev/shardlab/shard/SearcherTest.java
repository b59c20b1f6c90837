package dev.shardlab.shard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.segment.Snapshot;
import java.util.List;
import java.util.stream.Stream;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("limits")
class SearcherTest extends ActorFixture {

  private static final Snapshot SNAPSHOT = new ShardCopy(index("{}"), 0, NODE).store().snapshot();

  @Test
  void searcher_reportsItselfIdle_evenAfterAFailure() {
    TestProbe<SearcherPool.Command> pool = kit.createTestProbe();
    ActorRef<Searcher.Work> searcher = kit.spawn(Searcher.create(NODE, pool.ref()));
    ShardQuery tooDeep = query(new ShardId("events", "uuid", 0), "{'from': 20000}");

    searcher.tell(new Searcher.Query(tooDeep, SNAPSHOT, (search, outcome) -> {}, replyTo()));

    assertThat(failure().reason()).contains("Result window is too large");
    pool.expectMessage(new SearcherPool.Idle(searcher));
  }

  @Test
  void pool_queuesUpToItsCapacity_rejectsTheRest_andServesInOrder() {
    ActorRef<SearcherPool.Command> pool = kit.spawn(SearcherPool.create(NODE, 0, 2));
    List<Searcher.Work> work =
        Stream.<Searcher.Work>generate(
                () -> new Searcher.Read(new SnapshotTask.Load(new int[0]), SNAPSHOT, replyTo()))
            .limit(3)
            .toList();
    work.forEach(piece -> pool.tell(new SearcherPool.Submit(piece)));
    assertThat(failure().status()).isEqualTo(429);

    TestProbe<Searcher.Work> searcher = kit.createTestProbe();
    for (Searcher.Work expected : work.subList(0, 2)) {
      pool.tell(new SearcherPool.Idle(searcher.ref()));
      assertThat(searcher.receiveMessage()).isSameAs(expected);
    }
  }
}
