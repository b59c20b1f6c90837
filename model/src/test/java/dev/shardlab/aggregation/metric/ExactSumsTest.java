package dev.shardlab.aggregation.metric;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.TestAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ExactSumsTest {
  private static final String MAPPING =
      "{'properties': {'f': {'type': 'float'}, 'fd': {'type': 'double'}, 'ld': {'type': 'double'}}}";

  /** The same numbers in a double field take the compensated path. */
  @Property(seed = "3", tries = 40)
  void floatsAndLongs_ofAnySpread_sumToTheDigitsOfKahansMethod(@ForAll long seed) {
    Random random = new Random(seed);
    int spread = 1 + random.nextInt(40);
    String[] docs =
        Stream.generate(
                () -> {
                  double fraction =
                      Math.scalb((float) random.nextGaussian(), random.nextInt(spread))
                          * random.nextInt(2);
                  long whole = random.nextLong() >> (Long.SIZE - 14 - spread);
                  return "{'g': %d, 'f': %s, 'fd': %2$s, 'l': %d, 'ld': %3$d}"
                      .formatted(random.nextInt(3), fraction, whole);
                })
            .limit(200)
            .toArray(String[]::new);
    Snapshot shard = TestShards.of(MAPPING, docs);

    assertThat(sums(shard, "f")).isEqualTo(sums(shard, "fd"));
    assertThat(sums(shard, "l")).isEqualTo(sums(shard, "ld"));
  }

  /** As many values of the largest size would overflow. */
  @Test
  void manySmallFloatsAndAHugeOne_sumToTheDigitsOfKahansMethod() {
    Random random = new Random(4);
    Snapshot shard =
        TestShards.of(
            MAPPING,
            IntStream.range(0, 5_000)
                .mapToDouble(doc -> doc == 700 ? 0x1.8p28f : 1 + random.nextFloat())
                .mapToObj("{'g': 0, 'f': %s, 'fd': %<s}"::formatted)
                .toArray(String[]::new));

    assertThat(sums(shard, "f")).isEqualTo(sums(shard, "fd"));
  }

  private static JsonNode sums(Snapshot shard, String field) {
    String sum = "'sum': {'sum': {'field': '" + field + "'}}";
    return TestAggregator.on(Engine.ES7)
        .answer(
            "{" + sum + ", 'g': {'terms': {'field': 'g'}, 'aggs': {" + sum + "}}}", List.of(shard));
  }
}
