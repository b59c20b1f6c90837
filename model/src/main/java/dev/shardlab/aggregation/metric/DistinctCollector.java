package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Column;
import dev.shardlab.column.Dictionary;
import dev.shardlab.segment.Effort;
import dev.shardlab.sketch.Distinct;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.apache.lucene.util.FixedBitSet;

/** Feeds values to a counter of different ones. In a lone bucket, it skips repeats where it can. */
final class DistinctCollector implements Collector<Distinct> {
  /** Counts different values by bucket. */
  interface Counter {
    void add(int bucket, long[] values, int count);

    void add(Block rows, long[] values);

    Distinct result(int bucket);
  }

  private final Values values;
  private final Counter counter;

  /** One bit for each ordinal seen and not yet counted. Empty unless there is just one bucket. */
  private long[] marks;

  DistinctCollector(Values values, Counter counter, int buckets) {
    this.values = values;
    this.counter = counter;
    Dictionary terms = values.dictionary();
    marks = new long[buckets == 1 && terms != null ? FixedBitSet.bits2words(terms.size()) : 0];
  }

  @Override
  public boolean collectSegment(int segment) {
    Column column = values.column(segment);
    int[] docCounts = column == null ? null : column.docCounts();
    if (column == null || docCounts == null) {
      return false;
    }

    long[] present = new long[Math.min(Block.SIZE, docCounts.length)];
    for (int from = 0; from < docCounts.length; from += Block.SIZE) {
      int to = Math.min(from + Block.SIZE, docCounts.length);
      int count = listPresent(docCounts, from, to, column.min(), present);
      for (int i = 0; i < count; i++) {
        present[i] = values.fromColumn(segment, present[i]);
      }
      counter.add(0, present, count);
    }
    return true;
  }

  @Override
  public Effort.Unit rowUnit() {
    return Effort.Unit.SKETCHED;
  }

  @Override
  public void collect(Block block) {
    Block rows = values.read(block);
    long[] longs = values.longs();
    if (marks.length > 0) {
      for (int i = 0; i < rows.count(); i++) {
        marks[(int) longs[i] >> 6] |= 1L << longs[i];
      }
    } else if (rows.soleBucket() >= 0) {
      counter.add(rows.soleBucket(), longs, rows.count());
    } else {
      counter.add(rows, longs);
    }
  }

  @Override
  public List<Distinct> partials(int[] buckets) {
    countMarked();
    return Metrics.each(buckets, counter::result);
  }

  @Override
  public IntToDoubleFunction sortValues(List<String> path) {
    countMarked();
    IntToDoubleFunction count =
        Metrics.remembered(bucket -> (double) counter.result(bucket).count());
    return Metrics.select(path, Map.of(Metrics.VALUE, count));
  }

  private static int listPresent(int[] docCounts, int from, int to, long min, long[] into) {
    int count = 0;
    for (int i = from; i < to; i++) {
      into[count] = min + i;
      count += -docCounts[i] >>> 31; // No branch: the gaps are unpredictable.
    }
    return count;
  }

  private void countMarked() {
    long[] ordinals = new long[Block.SIZE];
    int count = 0;
    for (int word = 0; word < marks.length; word++) {
      for (long bits = marks[word]; bits != 0; bits &= bits - 1) {
        ordinals[count++] = (long) word * Long.SIZE + Long.numberOfTrailingZeros(bits);
      }
      if (count > Block.SIZE - Long.SIZE || word == marks.length - 1) {
        counter.add(0, ordinals, count);
        count = 0;
      }
    }
    marks = new long[0];
  }
}
