package dev.shardlab.fielddata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.TestAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.memory.DeadlineExceeded;
import dev.shardlab.memory.HeapFull;
import dev.shardlab.memory.IncrementalBuild;
import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FieldDataCacheTest {
  private static final FieldDataCache.Key<List<Integer>> STEPS =
      new FieldDataCache.Key<>(List::size);

  private final FieldDataCache cache = new FieldDataCache(1);
  private final SearchBudget late = new SearchBudget(() -> true, () -> true, MemoryBreaker.NONE);

  @Test
  void aBuildThatTimesOut_isResumedByTheNextSearch() {
    for (int search = 0; search < 3; search++) {
      assertThatThrownBy(() -> get("f", false, late, 3)).isInstanceOf(DeadlineExceeded.class);
    }

    assertThat(get("f", false, late, 3)).containsExactly(0, 1, 2);
    assertThat(cache.sizeInBytes()).isEqualTo(3);
  }

  @Test
  void waitingForAnotherSearchsBuild_endsAtTheDeadline() {
    Supplier<List<Integer>> meanwhile =
        () -> {
          assertThatThrownBy(
                  () ->
                      CompletableFuture.supplyAsync(() -> get("f", false, late, 0))
                          .get(1, TimeUnit.MINUTES))
              .hasCauseInstanceOf(DeadlineExceeded.class);
          return List.of(7);
        };
    cache
        .entry("f", false)
        .get(STEPS, SearchBudget.unlimited(), 0, () -> IncrementalBuild.inOneStep(meanwhile));

    assertThat(get("f", false, late, 0)).containsExactly(7);
  }

  @Test
  void adHocEntries_areEvictedPastTheirBytes_leastRecentlyUsedFirst() {
    List<Integer> field = get("field", false, SearchBudget.unlimited(), 99);
    List<Integer> hot = get("hot", true, SearchBudget.unlimited(), 10);
    for (int key = 0; key < 9; key++) {
      get("key" + key, true, SearchBudget.unlimited(), 10);
      assertThat(get("hot", true, late, 10)).isSameAs(hot);
    }

    assertThat(get("field", false, late, 99)).isSameAs(field);
    assertThat(cache.sizeInBytes()).isEqualTo(99 + 30);
  }

  @Test
  void theBreaker_refusesWhatCannotFit_afterClearingOnlyTheCachesThatUseIt() {
    SearchBudget real = new SearchBudget(() -> false, () -> false, MemoryBreaker.HEAP);
    FieldDataCache simulated = new FieldDataCache(1);
    simulated.entry("f", false).get(STEPS, SearchBudget.unlimited(), 0, () -> steps(5));
    get("f", false, real, 5);
    long tooMuch = Runtime.getRuntime().maxMemory() - 1;
    FieldDataCache.Entry large = cache.entry("large", false);

    assertThat(large.getIfRoom(STEPS, real, tooMuch, () -> steps(1))).isNull();
    assertThat(cache.sizeInBytes()).isEqualTo(5);
    assertThatThrownBy(() -> large.get(STEPS, real, tooMuch, () -> steps(1)))
        .isInstanceOf(HeapFull.class);
    assertThat(cache.sizeInBytes()).isZero();
    assertThat(simulated.sizeInBytes()).isEqualTo(5);
  }

  @Test
  void requestsOnManyKeysOfAFlattenedField_keepNoMoreThanTheFirstFewDid() {
    int keys = 10 * FieldDataCache.MAX_AD_HOC_ENTRIES;
    Snapshot shard =
        TestShards.segments(
            Engine.ES8,
            "{'properties': {'f': {'type': 'flattened'}}}",
            List.of(
                IntStream.range(0, 10 * keys)
                    .mapToObj(doc -> "{'f': {'k%d': 'v%d'}}".formatted(doc % keys, doc / keys))
                    .toList()));
    LongSupplier bytes =
        () -> shard.cache().sizeInBytes() + shard.segments().get(0).cache().sizeInBytes();
    long[] kept = new long[keys];
    for (int key = 0; key < keys; key++) {
      JsonNode answer =
          TestAggregator.on(Engine.ES8)
              .where("{'term': {'f.k%d': 'v3'}}".formatted(key))
              .answer("{'it': {'cardinality': {'field': 'f.k%d'}}}".formatted(key), List.of(shard));
      assertThat(answer.at("/it/value").asInt()).isOne();
      kept[key] = bytes.getAsLong();
    }

    assertThat(kept[keys - 1]).isPositive().isEqualTo(kept[FieldDataCache.MAX_AD_HOC_ENTRIES]);
    shard.clearFieldData();
    assertThat(bytes.getAsLong()).isZero();
  }

  private List<Integer> get(String subject, boolean adHoc, SearchBudget budget, int steps) {
    return cache.entry(subject, adHoc).get(STEPS, budget, 0, () -> steps(steps));
  }

  private static IncrementalBuild<List<Integer>> steps(int count) {
    List<Integer> done = new ArrayList<>();
    return new IncrementalBuild<>(count, 1, (from, to) -> done.add(from), () -> done);
  }
}
