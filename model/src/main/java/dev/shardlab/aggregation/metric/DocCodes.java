package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Effort;
import dev.shardlab.sketch.Distinct;
import dev.shardlab.sketch.HyperLogLogs;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/**
 * The shortcut of {@link Cardinality} for a column of many different values: each document's code
 * is kept, so nothing is hashed or looked up at random. Other columns go to {@code general}, which
 * fills the same sketches.
 */
final class DocCodes implements Collector<Distinct> {
  /** The codes of fewer values than this stay in the cache. */
  private static final int FEWEST_VALUES = 1 << 12;

  /** Where values repeat more, skipping the repeats is the better way. */
  private static final int MOST_DOCS_A_VALUE = 4;

  private record Key(Column column, boolean asDoubles) {}

  private final Collector<Distinct> general;
  private final ShardContext shard;
  private final Values values;
  private final ValueHashes hashes;
  private final HyperLogLogs sketches;
  private int segment = -1;
  private int @Nullable [] byDoc;
  private int[] codes = {};

  DocCodes(
      Collector<Distinct> general,
      ShardContext shard,
      Values values,
      ValueHashes hashes,
      HyperLogLogs sketches) {
    this.general = general;
    this.shard = shard;
    this.values = values;
    this.hashes = hashes;
    this.sketches = sketches;
  }

  @Override
  public boolean collectSegment(int whole) {
    return byDoc(whole) == null && general.collectSegment(whole);
  }

  @Override
  public void collect(Block block) {
    int[] known = byDoc(block.segment());
    if (known == null) {
      general.collect(block);
      return;
    }
    codes = ArrayUtil.growNoCopy(codes, block.count());
    block.readByDoc(known, codes);
    if (block.soleBucket() >= 0) {
      sketches.of(block.soleBucket()).addAll(codes, block.count());
    } else {
      sketches.addAll(block.buckets(), block.bucketLimit(), codes, block.count());
    }
  }

  @Override
  public Effort.Unit rowUnit() {
    return general.rowUnit();
  }

  @Override
  public List<Distinct> partials(int[] buckets) {
    return general.partials(buckets);
  }

  @Override
  public IntToDoubleFunction sortValues(List<String> path) {
    return general.sortValues(path);
  }

  private int @Nullable [] byDoc(int wanted) {
    if (wanted != segment) {
      segment = wanted;
      Column column = values.column(segment);
      byDoc =
          column != null && suits(column)
              ? shard
                  .segment(segment)
                  .derived(new Key(column, hashes.asDoubles()), () -> encode(column))
              : null;
    }
    return byDoc;
  }

  /** A point is hashed as text, which costs too much to do for documents that may never match. */
  private boolean suits(Column column) {
    long least = Math.max(FEWEST_VALUES, column.docCount() / MOST_DOCS_A_VALUE);
    return column.isDense()
        && !values.encoding().equals(Encoding.GEO_POINT)
        && column.docCount() >= FEWEST_VALUES
        && Long.compareUnsigned(column.max() - column.min(), least) >= 0;
  }

  private int[] encode(Column column) {
    int[] all = new int[column.docCount()];
    Block block = new Block();
    for (int first = 0; first < all.length; first += Block.SIZE) {
      block.span(segment, first, Math.min(Block.SIZE, all.length - first));
      values.read(block);
      System.arraycopy(hashes.codes(values.longs(), block.count()), 0, all, first, block.count());
    }
    return all;
  }
}
