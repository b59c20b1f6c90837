package dev.shardlab.embed;

import static dev.shardlab.embed.SearchAssert.assertThatSearch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SearchAssertTest {
  @RegisterExtension
  static final ShardlabExtension SHARDLAB =
      new ShardlabExtension(Shardlab.builder().seed(42).nodes(2));

  private static final int CUSTOMERS = 50;

  @BeforeAll
  static void load(Shardlab fixture) {
    String bulk =
        new SplittableRandom(1)
            .ints(1_000, 0, CUSTOMERS)
            .mapToObj(customer -> "{\"index\": {}}\n{\"customer\": " + customer + "}\n")
            .collect(Collectors.joining());
    fixture.run("POST orders/_bulk\n" + bulk);
  }

  @Test
  void isExact_passesOnOneShard_andShowsTheTableOnTwenty(Shardlab cluster) {
    SearchAssert search = assertThatSearch(cluster, "orders", top(3)).isExact();

    assertThatExceptionOfType(AssertionError.class)
        .isThrownBy(search.onShards(20)::isExact)
        .withMessageContainingAll("20 shards", "Reported  True", "Seed: 42");
    assertThat(cluster.measure("orders", top(3), 20).worstError()).isPositive();
  }

  @Test
  void isWithin_countsTheLayoutsThatMiss(Shardlab cluster) {
    assertThatSearch(cluster, "orders", top(CUSTOMERS)).onShards(5).isWithin(0, 0.9);

    assertThatExceptionOfType(AssertionError.class)
        .isThrownBy(
            () -> assertThatSearch(cluster, "orders", top(3)).onShards(5).isWithin(0.01, 0.9))
        .withMessageContainingAll(
            "within 1%, in 90% of trials", "of 116 missed", "Reported  True", "Seed: 42");
  }

  @Test
  void misspeltField_isRefused_andNotPassedAsEmpty(Shardlab cluster) {
    SearchAssert search =
        assertThatSearch(cluster, "orders", top(3).replace("customer", "costumer"));

    assertThatIllegalArgumentException()
        .isThrownBy(search::isExact)
        .withMessageContaining("customer");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> search.isWithin(0, 0.5))
        .withMessageContaining("customer");
  }

  @Test
  void isServedFromRequestCache_failsForASearchWithHits(Shardlab cluster) {
    assertThatSearch(cluster, "orders", top(3)).isServedFromRequestCache();

    assertThatExceptionOfType(AssertionError.class)
        .isThrownBy(assertThatSearch(cluster, "orders", "{\"size\": 5}")::isServedFromRequestCache)
        .withMessageContainingAll("0 of 1 shards", "asks_for_hits");
  }

  private static String top(int shardSize) {
    return """
        {"size": 0, "aggs": {"top": {"terms": {"field": "customer", "size": 3, "shard_size": %d}}}}
        """
        .formatted(shardSize);
  }
}
