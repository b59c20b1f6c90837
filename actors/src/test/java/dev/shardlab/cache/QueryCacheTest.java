package dev.shardlab.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.shard.StoreTask;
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
    execute(new StoreTask.ForceMerge(1, false));
    assertThat(stats().entries()).isZero();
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
    assertThat(stats()).isEqualTo(CacheStats.NONE);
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

  private CacheStats stats() {
    return control(caches.queries(), false);
  }
}
