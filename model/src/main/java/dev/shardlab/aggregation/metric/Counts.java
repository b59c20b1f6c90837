package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Block;
import org.apache.lucene.util.ArrayUtil;

/** A count for each bucket. */
final class Counts {
  private long[] counts = new long[1];

  long get(int bucket) {
    return bucket < counts.length ? counts[bucket] : 0;
  }

  void addToFirst(long count) {
    counts[0] += count;
  }

  void addAll(Block rows) {
    counts = ArrayUtil.grow(counts, rows.bucketLimit());
    if (rows.soleBucket() >= 0) {
      counts[rows.soleBucket()] += rows.count();
      return;
    }
    int[] buckets = rows.buckets();
    for (int i = 0; i < rows.count(); i++) {
      counts[buckets[i]]++;
    }
  }
}
