package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.BucketCollector;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.FixedBitSet;

/** Puts the rows whose document is in a set into one bucket. */
final class RowPicker {
  private final BucketCollector buckets;
  private final Block picked = new Block();
  private int[] indices = {};

  RowPicker(BucketCollector buckets) {
    this.buckets = buckets;
  }

  void add(Block rows, FixedBitSet docSet, long key) {
    buckets.addAll(pick(rows, docSet, picked), key);
  }

  /** The rows in the set: {@code rows} itself if that is all of them, or else {@code spare}. */
  Block pick(Block rows, FixedBitSet docSet, Block spare) {
    indices = ArrayUtil.growNoCopy(indices, rows.count());
    long[] words = docSet.getBits();
    int[] docs = rows.docs();
    int count = 0;
    for (int row = 0; row < rows.count(); row++) {
      indices[count] = row;
      count += (int) (words[docs[row] >>> 6] >>> docs[row]) & 1; // No branch to mispredict.
    }
    if (count == rows.count()) {
      return rows;
    }
    spare.select(rows, indices, count);
    return spare;
  }
}
