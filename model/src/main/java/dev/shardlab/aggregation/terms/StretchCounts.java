package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Column;
import dev.shardlab.query.ShardContext;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The shortcut for a field of few terms, such as a status below a date histogram. The segment keeps
 * each term's count in each {@linkplain Block#isStretch stretch}, so such a block is not read.
 */
final class StretchCounts {
  private static final int MOST_TERMS = 32;

  /** Numbers that lie further apart are not searched for the few that occur. */
  private static final int WIDEST_SPREAD = 1 << 10;

  private static final int WORDS_A_STRETCH = Block.SIZE / Long.SIZE;

  private record Key(Column column) {}

  /** Has no terms if the column has too many. */
  private record Table(long[] stored, char[] counts) {
    static Table of(Column column) {
      long[] stored = fewTerms(column);
      int stretches = column.docCount() / Block.SIZE;
      char[] counts = new char[stretches * stored.length];
      for (int term = 0; term < stored.length; term++) {
        long[] words = column.anyOf(stored[term]).getBits();
        for (int word = 0; word < stretches * WORDS_A_STRETCH; word++) {
          counts[word / WORDS_A_STRETCH * stored.length + term] +=
              (char) Long.bitCount(words[word]);
        }
      }
      return new Table(stored, counts);
    }

    private static long[] fewTerms(Column column) {
      int[] docCounts = column.max() - column.min() < WIDEST_SPREAD ? column.docCounts() : null;
      long[] stored =
          docCounts == null
              ? new long[0]
              : IntStream.range(0, docCounts.length)
                  .filter(offset -> docCounts[offset] > 0)
                  .mapToLong(offset -> column.min() + offset)
                  .toArray();
      return stored.length <= MOST_TERMS ? stored : new long[0];
    }
  }

  private final ShardContext shard;
  private final Values values;
  private final BucketCollector buckets;
  private int segment = -1;
  private @Nullable Table table;

  StretchCounts(ShardContext shard, Values values, BucketCollector buckets) {
    this.shard = shard;
    this.values = values;
    this.buckets = buckets;
  }

  /** Counts a stretch, or says false if it must be read. */
  boolean add(Block stretch) {
    if (segment != stretch.segment()) {
      segment = stretch.segment();
      Column column = buckets.needsOnlyCounts(segment) ? values.column(segment) : null;
      table =
          column == null
              ? null
              : shard.segment(segment).derived(new Key(column), () -> Table.of(column));
    }
    if (table == null || table.stored.length == 0) {
      return false;
    }
    int first = stretch.firstDoc() / Block.SIZE * table.stored.length;
    for (int term = 0; term < table.stored.length; term++) {
      buckets.addCount(
          stretch.soleBucket(),
          values.fromColumn(segment, table.stored[term]),
          table.counts[first + term]);
    }
    return true;
  }
}
