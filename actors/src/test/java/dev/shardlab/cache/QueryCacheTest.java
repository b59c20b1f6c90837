package dev.shardlab.cache;

import static dev.shardlab.query.MissReason.FIRST_SIGHT;
import static dev.shardlab.query.MissReason.REFRESHED_SINCE;
import static dev.shardlab.query.MissReason.SEGMENT_TOO_SMALL;
import static dev.shardlab.query.MissReason.TOO_FEW_USES;
import static dev.shardlab.query.MissReason.USES_NOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.query.SliceSettings;
import dev.shardlab.shard.SearchClock;
import dev.shardlab.shard.ShardQuery;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QueryCacheTest extends CachesFixture {
  private static final String RANGE =
      "{'query': {'bool': {'filter': {'range': {'n': {'gte': 100}}}}}}";
  private static final String TERM = "{'query': {'bool': {'filter': {'term': {'kind': 'k1'}}}}}";

  @Test
  void range_earnsAPlaceAtItsFifthUse_andLeavesWithItsSegment() {
    start("{}", 0);
    add(0, 10_000);
    IntStream.range(0, 4).forEach(use -> search(RANGE));
    assertThat(stats().entries()).isZero();
    search(RANGE);
    assertThat(stats().entries()).isOne();
    assertThat(search(RANGE).total()).isEqualTo(9900);
    assertThat(stats().hits()).isOne();

    add(10_000, 5);
    assertThat(search(RANGE).total()).isEqualTo(9905);
    assertThat(stats().entries()).as("the new segment is too small").isOne();
    publish(store.forceMerge(1));
    assertThat(stats().entries()).isZero();
    search(RANGE);
    assertThat(stats().lookups().misses())
        .isEqualTo(
            Map.of(FIRST_SIGHT, 1L, TOO_FEW_USES, 4L, SEGMENT_TOO_SMALL, 1L, REFRESHED_SINCE, 1L));
  }

  @Test
  void singleTerm_isNeverCached() {
    start("{}", 0);
    add(0, 10_000);
    IntStream.range(0, 6).forEach(round -> search(TERM));
    assertThat(stats().stored()).isZero();
  }

  @Test
  void smallSegment_isNotEvenLookedUp() {
    start("{}", 0);
    add(0, 200);
    IntStream.range(0, 6).forEach(round -> search(RANGE));
    assertThat(stats().misses()).isZero();
    assertThat(stats().lookups().misses()).isEqualTo(Map.of(SEGMENT_TOO_SMALL, 6L));
  }

  @Test
  void now_neverHits_unlessItIsRounded() {
    start("{}", 0);
    add(0, 10_000);
    IntStream.range(0, 8).forEach(second -> searchSince("now-28d", second));
    assertThat(stats().lookups()).isEqualTo(new Lookups(0, 0, Map.of(USES_NOW, 8L)));

    Lookups before = stats().lookups();
    IntStream.range(0, 8).forEach(second -> searchSince("now-28d-1h/m", second));
    assertThat(stats().lookups().since(before))
        .isEqualTo(new Lookups(3, 7, Map.of(USES_NOW, 1L, TOO_FEW_USES, 4L)));
  }

  @Test
  void history_forgetsAllButTheLatestUses() {
    UsageHistory<String> history = new UsageHistory<>();
    history.add("old");
    IntStream.range(1, UsageHistory.LENGTH).forEach(use -> history.add("new"));
    assertThat(history.counts()).containsEntry("old", 1);
    history.add("new");
    assertThat(history.counts()).isEqualTo(Map.of("new", UsageHistory.LENGTH));
  }

  private void searchSince(String from, int second) {
    ShardQuery query =
        query(id, "{'size': 0, 'query': {'range': {'at': {'gte': '" + from + "'}}}}");
    search(
        new ShardQuery(
            id,
            ONLY_SHARD,
            SliceSettings.NONE,
            query.request(),
            new SearchClock(NOW + 1000L * second, query.clock().deadlineMillis(), 0),
            null,
            null,
            false));
  }

  private CacheStats stats() {
    return control(CacheControl.Cache.QUERY, false);
  }
}
