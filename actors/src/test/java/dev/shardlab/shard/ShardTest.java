package dev.shardlab.shard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.metadata.IndexMetadata;
import java.time.Duration;
import java.util.List;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ShardTest extends ActorFixture {

  private static final IndexMetadata INDEX = index("{'refresh_interval': '30s'}");

  private TestProbe<Shard.Event> events;
  private ActorRef<Shard.Command> shard;

  @BeforeEach
  void startShard() {
    events = kit.createTestProbe();
    shard = kit.spawn(Shard.create(INDEX, 0, NODE, events.ref()));
    shard.tell(new Shard.Configure(INDEX));
    assertThat(nextPublishedCount()).isZero();
    events.expectMessage(new Shard.Configured(shard));
    lead(shard, INDEX);
  }

  @Test
  void refresh_publishesAView_onlyIfSomethingChanged() {
    write(0, true, "{'n': 1}");
    assertThat(nextPublishedCount()).isOne();

    shard.tell(new Shard.Execute(new StoreTask.Refresh(), replyTo()));
    answer(Long.class);
    events.expectNoMessage(A_MOMENT);
  }

  @Test
  void write_becomesVisibleAfterTheRefreshInterval() {
    write(0, false, "{'n': 1}");
    events.expectNoMessage(A_MOMENT);

    advance(Duration.ofSeconds(31));
    assertThat(nextPublishedCount()).isOne();
  }

  @Test
  void batch_goesOnAfterABadDocument_andStopsAtANewField() {
    WriteBatch.Progress progress =
        write(0, true, "{'n': 'x'}", "{'n': 2}", "{'novel': 3}", "{'n': 4}");
    assertThat(progress.outcomes()).extracting(WriteOutcome::status).containsExactly(400, 201);
    assertThat(progress.mappingUpdate().at("/properties/novel/type").asText()).isEqualTo("long");
  }

  @Test
  void close_waitsForTheCallsBeforeIt_andStops() {
    shard.tell(new Shard.Execute(new StoreTask.Measure(), replyTo()));
    shard.tell(new Shard.Close(true));

    assertThat(answer(StoreStats.class).documents()).isZero();
    replies.expectTerminated(shard);
  }

  private WriteBatch.Progress write(int firstId, boolean refresh, String... documents) {
    shard.tell(new Shard.Execute(writes(firstId, refresh, List.of(documents)), replyTo()));
    return answer(WriteBatch.Progress.class);
  }

  private long nextPublishedCount() {
    return events.expectMessageClass(Shard.Published.class).view().snapshot().rootCount();
  }
}
