package dev.shardlab.aggregation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CountsTest {
  @Test
  void counts_ofBlocksWithEverMoreBuckets_equalAPlainTally() {
    Random random = new Random(1);
    Counts counts = new Counts();
    long[] plain = new long[5000];
    RowBlock docs = new RowBlock();
    RowBlock rows = new RowBlock();
    for (int limit = 1; limit < plain.length; limit += 1 + limit / 20) {
      int[] buckets = random.ints(1 + random.nextInt(20 * RowBlock.SIZE), 0, limit).toArray();
      docs.span(0, 0, buckets.length);
      rows.relabel(docs, buckets, limit);
      counts.add(rows);
      Arrays.stream(buckets).forEach(bucket -> plain[bucket]++);
    }
    assertThat(IntStream.range(0, plain.length).mapToLong(counts::get).toArray()).isEqualTo(plain);
    assertThat(counts.filled()).isEqualTo(Arrays.stream(plain).filter(count -> count > 0).count());
  }

  @Test
  void aCount_pastTheGreatestInt_staysExact() {
    Counts counts = new Counts();
    IntStream.range(0, 3).forEach(turn -> counts.add(1, Integer.MAX_VALUE));
    assertThat(counts.get(1)).isEqualTo(3L * Integer.MAX_VALUE);
    assertThat(counts.asInts()).isNull();
  }

  @Test
  void borrowedCounts_areNeverChanged() {
    int[] columns = {3, 4};
    Counts counts = new Counts();
    counts.borrow(columns, 7);
    counts.add(0, 2);
    assertThat(counts.get(0)).isEqualTo(5);
    assertThat(columns).containsExactly(3, 4);
  }
}
