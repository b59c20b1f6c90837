package dev.shardlab.cache;

import static dev.shardlab.cache.CacheControl.Cache.REQUEST;
import static dev.shardlab.query.MissReason.ASKS_FOR_HITS;
import static dev.shardlab.query.MissReason.CLEARED;
import static dev.shardlab.query.MissReason.EVICTED;
import static dev.shardlab.query.MissReason.FIRST_SIGHT;
import static dev.shardlab.query.MissReason.REFRESHED_SINCE;
import static dev.shardlab.query.MissReason.TOO_LARGE;
import static dev.shardlab.query.MissReason.TURNED_OFF;
import static dev.shardlab.query.MissReason.USES_NOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.engine.Engine;
import dev.shardlab.query.MissReason;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.query.SliceSettings;
import dev.shardlab.search.ShardResult;
import dev.shardlab.search.ShardSearch;
import dev.shardlab.segment.ShardStore;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.shard.ShardQuery;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RequestCacheTest extends CachesFixture {
  private static final String KINDS = "{'size': 0, 'aggs': {'a': {'terms': {'field': 'kind'}}}}";

  @BeforeEach
  void startWithDocuments() {
    start("{}", 1 << 20);
    add(0, 9);
  }

  @Test
  void repeatedRequest_getsTheSameResult_untilARefreshChangesSomething() {
    ShardResult first = search(KINDS);
    publish(store.refresh());
    assertThat(search(KINDS)).isSameAs(first);

    add(9, 1);
    assertThat(search(KINDS).total()).isEqualTo(10);
    assertHitsAndMisses(1, 2);
    assertReasons(Map.of(FIRST_SIGHT, 1L, REFRESHED_SINCE, 1L));
  }

  @Test
  void requestForHits_isCachedOnlyIfItAsks() {
    ShardQuery plain = query(id, "{'size': 1}");
    search(plain);
    assertHitsAndMisses(0, 0);
    assertReasons(Map.of(ASKS_FOR_HITS, 1L));

    ShardQuery asking =
        new ShardQuery(
            id, ONLY_SHARD, SliceSettings.NONE, plain.request(), plain.clock(), true, null, false);
    assertThat(search(asking)).isSameAs(search(asking));
    assertHitsAndMisses(1, 1);
  }

  @Test
  void now_isNotCached_unlessItsRangeCoversTheWholeShard() {
    String range = "{'size': 0, 'query': {'range': {'at': {'gte': '%s'}}}}";
    search(range.formatted("now-28d"));
    search(range.formatted("now-28d"));
    assertHitsAndMisses(0, 0);
    assertReasons(Map.of(USES_NOW, 2L));

    search(range.formatted("now-1y"));
    search(range.formatted("now-2y"));
    assertHitsAndMisses(1, 1);
  }

  @Test
  void sayingRequestCacheTrue_makesAnotherEntry() {
    ShardQuery plain = query(id, KINDS);
    search(plain);
    search(
        new ShardQuery(
            id, ONLY_SHARD, SliceSettings.NONE, plain.request(), plain.clock(), true, null, false));
    assertHitsAndMisses(0, 2);
  }

  @Test
  void indexSetting_turnsItOff() {
    start("{'requests.cache.enable': false}", 1 << 20);
    search(KINDS);
    assertHitsAndMisses(0, 0);
    assertReasons(Map.of(TURNED_OFF, 1L));
  }

  @Test
  void resultOfAnOlderView_isNotStored() {
    ShardQuery query = query(id, KINDS);
    Snapshot older = new ShardStore("events", 0, index("{}").mapping(), NODE.clock()).snapshot();
    ShardResult stale =
        ShardSearch.query(query.request(), older, SearchEnvironment.of(Engine.ES7, NOW, 0))
            .result();

    caches.requests().tell(new RequestCache.Computed(query, query.request(), older, stale));

    assertThat(search(query).total()).isEqualTo(9);
  }

  @Test
  void fullCache_evictsTheLeastRecentlyUsed() {
    String numbered = "{'size': 0, 'query': {'term': {'n': %d}}}";
    search(numbered.formatted(1));
    start("{}", 2 * control(REQUEST, false).bytes());
    add(0, 9);

    IntStream.of(1, 2, 1, 3, 1, 2).forEach(n -> search(numbered.formatted(n)));

    assertHitsAndMisses(2, 4);
    assertThat(control(REQUEST, false).evictions()).isEqualTo(2);
    assertReasons(Map.of(FIRST_SIGHT, 3L, EVICTED, 1L));
    assertThat(control(REQUEST, false).lookups().bestHits())
        .as("had 3 never been let in")
        .isEqualTo(3);
  }

  @Test
  void resultLargerThanTheCache_isNeverHeld() {
    start("{}", 10);
    search(KINDS);
    search(KINDS);
    assertReasons(Map.of(FIRST_SIGHT, 1L, TOO_LARGE, 1L));
    assertThat(control(REQUEST, false).lookups().bestHits()).isZero();
  }

  @Test
  void clear_dropsEntries_andKeepsTheCounts() {
    search(KINDS);
    assertThat(control(REQUEST, true).entries()).isZero();
    search(KINDS);
    assertHitsAndMisses(0, 2);
    assertReasons(Map.of(FIRST_SIGHT, 1L, CLEARED, 1L));
  }

  @Test
  void searchThatOutlivesItsCopy_passesBothCaches() {
    caches.closed(id);

    assertThat(search(KINDS).total()).isEqualTo(9);
  }

  private void assertReasons(Map<MissReason, Long> expected) {
    assertThat(control(REQUEST, false).lookups().misses()).isEqualTo(expected);
  }

  private void assertHitsAndMisses(long hits, long misses) {
    CacheStats stats = control(REQUEST, false);
    assertThat(List.of(stats.hits(), stats.misses())).containsExactly(hits, misses);
  }
}
