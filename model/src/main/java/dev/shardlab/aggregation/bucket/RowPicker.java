package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Block;
import dev.shardlab.aggregation.BucketCollector;
import org.apache.lucene.util.FixedBitSet;

/** Puts the rows whose document is in a set into one bucket. */
final class RowPicker {
  private final BucketCollector buckets;
  private final Block picked = new Block();

  RowPicker(BucketCollector buckets) {
    this.buckets = buckets;
  }

  void add(Block rows, FixedBitSet docSet, long key) {
    picked.select(rows, docSet);
    buckets.addAll(picked, key);
  }
}
