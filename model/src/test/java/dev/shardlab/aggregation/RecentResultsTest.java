package dev.shardlab.aggregation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.aggregation.values.MemoizedFunction;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecentResultsTest {
  @ParameterizedTest
  @ValueSource(longs = {3, 900, 1L << 40})
  void valuesThatRepeatOrNot_getTheFunctionsResults(long bound) {
    long[] values = new Random(1).longs(5_000, -bound, bound).toArray();
    long[] expected = LongStream.of(values).map(value -> 7 * value + 1).toArray();

    new MemoizedFunction(value -> 7 * value + 1).apply(values, values.length);

    assertThat(values).isEqualTo(expected);
  }
}
