package dev.shardlab.aggregation.bucket;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RangeTableTest {

  @Test
  void labelsAsABinarySearchDoes() {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      int shift = random.nextBoolean() ? random.nextInt(2) : random.nextInt(Long.SIZE);
      int valuesPerRange = random.nextBoolean() ? 8 : 150;
      long[] values = random.longs(300).map(value -> value >> shift).sorted().toArray();
      long[] starts =
          IntStream.range(0, values.length)
              .filter(i -> i == 0 || random.nextInt(valuesPerRange) == 0)
              .mapToLong(i -> values[i])
              .distinct()
              .toArray();
      int[] labels = random.ints(starts.length, RangeTable.NONE, 5).toArray();
      long[] found = new long[values.length];
      new RangeTable(starts, labels, values[values.length - 1], random.nextInt(20_000))
          .label(values, values.length, found);
      assertThat(found)
          .containsExactly(
              Arrays.stream(values)
                  .map(
                      value ->
                          labels[
                              (int) Arrays.stream(starts).filter(start -> start <= value).count()
                                  - 1])
                  .toArray());
    }
  }
}
