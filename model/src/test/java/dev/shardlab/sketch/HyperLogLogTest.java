package dev.shardlab.sketch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.column.Dictionary;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HyperLogLogTest {
  /** All four engines give these estimates for 6,000 different longs, doubles and strings. */
  @ParameterizedTest
  @CsvSource({
    "0, 7039, 6580, 6358",
    "10, 7557, 6044, 5883",
    "100, 5948, 5690, 6049",
    "300, 5874, 5967, 6017",
    "1000, 5914, 6021, 5955",
    "3000, 5934, 6032, 5991",
    "40000, 6000, 5999, 6001"
  })
  void estimate_equalsTheEngines(int threshold, long longs, long doubles, long strings) {
    int precision = HyperLogLog.precisionFor(threshold);
    assertThat(estimate(precision, 6000, 4000, i -> HyperLogLog.hash((long) i))).isEqualTo(longs);
    assertThat(estimate(precision, 6000, 4000, i -> HyperLogLog.hash(Samples.value(i))))
        .isEqualTo(doubles);
    assertThat(estimate(precision, 6000, 4000, i -> Dictionary.hash(new BytesRef("k" + i))))
        .isEqualTo(strings);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 7, 10, 14, 18})
  void union_ofAnySplit_equalsOneSketchOfEverything(int precision) {
    Random random = new Random(precision);
    for (int trial = 0; trial < 20; trial++) {
      int count = random.nextInt(1 + (1 << precision) / 2);
      long salt = random.nextLong();
      IntToLongFunction hash = i -> HyperLogLog.hash(salt + i);
      assertThat(estimate(precision, count, random.nextInt(count + 1), hash))
          .isEqualTo(sketch(precision, 0, count, hash).count());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 192, 193, 210, 260, 5000})
  void codes_addedInBulk_countAsThoseAddedSingly(int different) {
    Random random = new Random(different);
    HyperLogLog inBulk = new HyperLogLog(10);
    HyperLogLog singly = new HyperLogLog(10);
    for (int batch = 0; batch < 40; batch++) {
      int[] codes =
          random
              .longs(100, 0, different)
              .map(HyperLogLog::hash)
              .mapToInt(HyperLogLog::code)
              .toArray();
      inBulk.addAll(codes, codes.length);
      Arrays.stream(codes).forEach(singly::add);
    }
    assertThat(inBulk.result()).hasSameClassAs(singly.result());
    assertThat(inBulk.result().count()).isEqualTo(singly.result().count());
  }

  @Test
  void sketch_pastThreeSixteenthsOfItsRegisters_turnsDense() {
    IntToLongFunction hash = i -> (i + 1L) << 40;
    assertThat(sketch(10, 0, 192, hash)).isInstanceOf(Distinct.Sparse.class);
    assertThat(sketch(10, 0, 193, hash)).isInstanceOf(Distinct.Dense.class);
  }

  @Test
  void precision_ofAHugeThreshold_isTheGreatest() {
    assertThat(HyperLogLog.precisionFor(Long.MAX_VALUE)).isEqualTo(18);
  }

  private static long estimate(int precision, int count, int split, IntToLongFunction hash) {
    return Distinct.union(
            List.of(sketch(precision, 0, split, hash), sketch(precision, split, count, hash)))
        .count();
  }

  private static Distinct sketch(int precision, int from, int to, IntToLongFunction hash) {
    HyperLogLog sketch = new HyperLogLog(precision);
    sketch.addAll(
        IntStream.range(from, to).mapToLong(hash).mapToInt(HyperLogLog::code).toArray(), to - from);
    return sketch.result();
  }

  @Test
  void repeats_changeNothing_oneCodeBeforeTheUpgradeOrAfter() {
    for (int distinct : new int[] {1, 50, 192, 193, 600}) {
      HyperLogLog once = new HyperLogLog(10);
      HyperLogLog repeated = new HyperLogLog(10);
      for (long value = 1; value <= distinct; value++) {
        int code = HyperLogLog.code(HyperLogLog.hash(value));
        once.add(code);
        for (int repeat = 0; repeat < 1_000; repeat++) {
          repeated.add(code);
        }
      }
      assertThat(repeated.result()).usingRecursiveComparison().isEqualTo(once.result());
      assertThat(repeated.result())
          .isInstanceOf(distinct <= 192 ? Distinct.Sparse.class : Distinct.Dense.class);
    }
  }
}
