package dev.shardlab.fielddata;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.lucene.util.FixedBitSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocSetTest {
  private static final int DOCS = 5_000;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 20, 150, 4_000})
  void listAndBits_agree_whicheverItStartedAs(int draws) {
    int[] docs = new Random(draws).ints(draws, 0, DOCS).sorted().distinct().toArray();
    FixedBitSet even = bits(IntStream.range(0, DOCS / 2).map(half -> 2 * half).toArray());
    for (DocSet set : List.of(DocSet.of(DOCS, docs), DocSet.of(bits(docs)))) {
      assertHolds(set.within(even), Arrays.stream(docs).filter(doc -> doc % 2 == 0).toArray());
      assertHolds(set, docs);
    }
  }

  @Test
  void onlyScatteredBits_areListed() {
    assertThat(DocSet.of(bits(3, 4_000)).list()).containsExactly(3, 4_000);
    assertThat(DocSet.of(bits(3, 4, 5)).list()).isNull();
  }

  private static void assertHolds(DocSet set, int[] docs) {
    assertThat(set.count()).isEqualTo(docs.length);
    assertThat(set.first()).isEqualTo(Arrays.stream(docs).min().orElse(0));
    assertThat(set.end()).isEqualTo(Arrays.stream(docs).max().orElse(-1) + 1);
    assertThat(Objects.requireNonNullElse(set.list(), docs)).isEqualTo(docs);
    assertThat(set.bits()).isEqualTo(bits(docs));
  }

  private static FixedBitSet bits(int... docs) {
    FixedBitSet bits = new FixedBitSet(DOCS);
    Arrays.stream(docs).forEach(bits::set);
    return bits;
  }
}
