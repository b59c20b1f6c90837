package dev.shardlab.shard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.network.Failure;
import dev.shardlab.query.CachedFilters;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.ShardResult;
import dev.shardlab.search.ShardSearch;
import dev.shardlab.segment.Snapshot;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ShardTest extends ActorFixture {
  /** Keeps what the caches would be told. */
  record Views(Queue<View> seen) implements ShardListener {
    @Override
    public void published(View view) {
      seen.add(view);
    }

    @Override
    public void searched(Shard.Search search, Snapshot snapshot, ShardSearch.Outcome outcome) {}

    @Override
    public void closed(ShardId shard) {
      seen.clear();
    }
  }

  private static final IndexMetadata INDEX = index("{'refresh_interval': '30s'}");
  private static final ShardId ID = ShardId.of(INDEX, 0);

  private Views views;
  private ActorRef<Shard.Command> shard;

  @BeforeEach
  void startShard() {
    views = new Views(new LinkedBlockingQueue<>());
    shard =
        kit.spawn(
            Shard.create(
                INDEX, 0, NODE, views, kit.spawn(SearcherPool.create(NODE, views, 2, 10))));
    TestProbe<Shard.Configured> configured = kit.createTestProbe();
    shard.tell(new Shard.Configure(INDEX, configured.ref()));
    configured.expectMessage(new Shard.Configured(ID));
    lead(shard, INDEX);
  }

  @Test
  void refresh_publishesItsViewBeforeTheReply_andOnlyIfSomethingChanged() {
    write(0, true, "{'n': 1}");
    assertThat(views.seen())
        .extracting(view -> view.snapshot().rootCount())
        .containsExactly(0L, 1L);

    shard.tell(new Shard.Execute(new StoreTask.Refresh(), replyTo()));
    answer(Long.class);
    assertThat(views.seen()).hasSize(2);
  }

  @Test
  void write_becomesVisibleAfterTheRefreshInterval() {
    write(0, false, "{'n': 1}");
    assertThat(count(null, false)).isZero();
    advance(Duration.ofSeconds(31));
    assertThat(count(null, false)).isOne();
  }

  @Test
  void searchThatThrows_failsAlone_andTheDocumentsStay() {
    write(0, true, "{'n': 1}", "{'n': 2}");
    search(query(ID, "{'query': {'term': {'n': 'not a number'}}}"));
    assertThat(failure().status()).isEqualTo(400);
    assertThat(count(null, false)).isEqualTo(2);
  }

  @Test
  void batch_goesOnAfterABadDocument_andStopsAtANewField() {
    WriteBatch.Progress progress =
        write(0, true, "{'n': 'x'}", "{'n': 2}", "{'novel': 3}", "{'n': 4}");
    assertThat(progress.outcomes()).extracting(WriteOutcome::status).containsExactly(400, 201);
    assertThat(progress.mappingUpdate().at("/properties/novel/type").asText()).isEqualTo("long");
  }

  @Test
  void lease_keepsItsSnapshot_untilReleased() {
    write(0, true, "{'n': 1}");
    count(LEASE, false);
    write(1, true, "{'n': 2}");
    assertThat(count(LEASE, true)).isOne();

    shard.tell(new Shard.Release(LEASE.id()));
    assertThat(resumeFailure().type()).isEqualTo("search_context_missing_exception");
  }

  @Test
  void lease_runsOut() {
    count(LEASE, false);
    advance(LEASE.keepAlive().plusSeconds(1));
    assertThat(resumeFailure().status()).isEqualTo(404);
  }

  @Test
  void searchPastItsDeadline_saysThatItTimedOut() {
    write(0, true, "{'n': 1}");
    SearchRequest request = query(ID, "{'aggs': {'a': {'sum': {'field': 'n'}}}}").request();
    search(new ShardQuery(ID, request, new SearchClock(NOW, NOW - 1, 0), null, null, false));
    assertThat(answer(ShardResult.class).timedOut()).isTrue();
  }

  @Test
  void close_tellsTheCaches_andStops() {
    shard.tell(new Shard.Close());
    replies.expectTerminated(shard);
    assertThat(views.seen()).isEmpty();
  }

  private WriteBatch.Progress write(int firstId, boolean refresh, String... documents) {
    shard.tell(new Shard.Execute(writes(firstId, refresh, List.of(documents)), replyTo()));
    return answer(WriteBatch.Progress.class);
  }

  private long count(Lease lease, boolean resumes) {
    searchAll(lease, resumes);
    return answer(ShardResult.class).total();
  }

  private Failure resumeFailure() {
    searchAll(LEASE, true);
    return failure();
  }

  private void searchAll(Lease lease, boolean resumes) {
    ShardQuery all = query(ID, "{}");
    search(new ShardQuery(ID, all.request(), all.clock(), null, lease, resumes));
  }

  private void search(ShardQuery query) {
    shard.tell(new Shard.Search(query, null, CachedFilters.NONE, replyTo()));
  }
}
