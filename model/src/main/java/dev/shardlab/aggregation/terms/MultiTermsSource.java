package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.column.TermTable;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.BytesRef;

/**
 * Every combination of several sources' terms, each as one long: the digits of a mixed-radix number
 * where the sources' ranges multiply to less than 2^62, and otherwise its number in a table.
 */
final class MultiTermsSource implements TermSource {
  private final ShardContext shard;
  private final List<TermSource> parts;
  private final long[] radices;

  /** How many tuples the digits can express, or 0 if they are too many. */
  private final long capacity;

  private final TermTable table = new TermTable();
  private final BytesRef packed;
  private final RowBlock rows = new RowBlock();
  private long[] tuples = {};

  // Each part's rows in the current block, and the range of them that is the current document's.
  private final RowBlock[] partRows;
  private final int[] starts;
  private final int[] ends;
  private final long[] current;

  MultiTermsSource(List<TermSource> parts, ShardContext shard) {
    this.shard = shard;
    this.parts = parts;
    radices =
        parts.stream()
            .mapToLong(part -> part.max() < part.min() ? 1 : part.max() - part.min() + 1)
            .toArray();
    capacity =
        Arrays.stream(radices)
            .reduce(
                1,
                (product, radix) ->
                    radix > 0 && product < (1L << 62) / radix ? product * radix : 0);
    packed = new BytesRef(new byte[parts.size() * Long.BYTES]);
    partRows = new RowBlock[parts.size()];
    starts = new int[parts.size()];
    ends = new int[parts.size()];
    current = new long[parts.size()];
  }

  @Override
  public RowBlock read(RowBlock block) {
    Arrays.setAll(partRows, part -> parts.get(part).read(block));
    boolean oneEach =
        Arrays.stream(partRows)
            .allMatch(read -> read.count() == block.count() && !read.mayRepeat());
    return oneEach && capacity > 0 ? readDigits(block) : readCombinations(block);
  }

  @Override
  public long[] terms() {
    return tuples;
  }

  @Override
  public long min() {
    return 0;
  }

  @Override
  public long max() {
    return capacity > 0 ? capacity - 1 : Long.MAX_VALUE;
  }

  @Override
  public int compare(long left, long right) {
    int order = 0;
    for (int part = 0; part < parts.size() && order == 0; part++) {
      order = parts.get(part).compare(term(left, part), term(right, part));
    }
    return order;
  }

  @Override
  public Object key(long tuple) {
    return IntStream.range(0, parts.size())
        .mapToObj(part -> parts.get(part).key(term(tuple, part)))
        .toList();
  }

  @Override
  public KeyStyle style() {
    return KeyStyle.tuple(parts.stream().map(TermSource::style).toList());
  }

  private RowBlock readDigits(RowBlock block) {
    tuples = ArrayUtil.growNoCopy(tuples, block.count());
    Arrays.fill(tuples, 0);
    for (int part = 0; part < parts.size(); part++) {
      long[] terms = parts.get(part).terms();
      long min = parts.get(part).min();
      long radix = radices[part];
      for (int i = 0; i < block.count(); i++) {
        tuples[i] = tuples[i] * radix + terms[i] - min;
      }
    }
    return block;
  }

  private RowBlock readCombinations(RowBlock block) {
    int[] docs = block.docs();
    int[] buckets = block.buckets();
    rows.clear(block.segment(), block.bucketLimit());
    rows.markRepeats();
    Arrays.fill(ends, 0);
    for (int row = 0; row < block.count(); row++) {
      double combinations = 1;
      for (int part = 0; part < partRows.length; part++) {
        RowBlock read = partRows[part];
        starts[part] = ends[part];
        while (ends[part] < read.count()
            && read.docs()[ends[part]] == docs[row]
            && read.buckets()[ends[part]] == buckets[row]) {
          ends[part]++;
        }
        combinations *= ends[part] - starts[part];
      }
      if (!(combinations > 0)) {
        continue; // Or the other parts would be combined in every way, for nothing.
      }
      int first = rows.count();
      if (first + combinations > tuples.length) {
        shard.budget().reserveRows(first + combinations);
      }
      combine(0, docs[row], buckets[row]);
      Arrays.sort(tuples, first, rows.count());
    }
    return rows;
  }

  private void combine(int part, int doc, int bucket) {
    if (part == current.length) {
      tuples = ArrayUtil.grow(tuples, rows.count() + 1);
      tuples[rows.count()] = numberCurrent();
      rows.add(doc, bucket);
      return;
    }
    for (int i = starts[part]; i < ends[part]; i++) {
      current[part] = parts.get(part).terms()[i];
      combine(part + 1, doc, bucket);
    }
  }

  private long numberCurrent() {
    long digits = 0;
    for (int part = 0; part < current.length; part++) {
      digits = digits * radices[part] + current[part] - parts.get(part).min();
      BitUtil.VH_LE_LONG.set(packed.bytes, part * Long.BYTES, current[part]);
    }
    return capacity > 0 ? digits : table.add(packed);
  }

  private long term(long tuple, int part) {
    if (capacity == 0) {
      BytesRef bytes = table.term((int) tuple);
      return (long) BitUtil.VH_LE_LONG.get(bytes.bytes, bytes.offset + part * Long.BYTES);
    }
    long digits = tuple;
    for (int later = radices.length - 1; later > part; later--) {
      digits /= radices[later];
    }
    return digits % radices[part] + parts.get(part).min();
  }
}
