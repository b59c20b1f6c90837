package dev.shardlab.aggregation.terms;

import com.carrotsearch.hppc.LongHashSet;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.query.ShardContext;

/** Leaves out the terms that the same top-level document has had before. */
final class OncePerRoot implements FilteredTerms.Rule {
  private final ShardContext shard;
  private final LongHashSet seen = new LongHashSet();
  private int lastSegment = -1;
  private int lastRoot;

  OncePerRoot(ShardContext shard) {
    this.shard = shard;
  }

  @Override
  public boolean keeps(RowBlock rows, long[] terms, int row, int first, int end) {
    int root = shard.reader().segment(rows.segment()).rootOf(rows.docs()[row]);
    if (root != lastRoot || rows.segment() != lastSegment) {
      seen.clear();
      lastRoot = root;
      lastSegment = rows.segment();
    }
    return seen.add(terms[row]);
  }
}
