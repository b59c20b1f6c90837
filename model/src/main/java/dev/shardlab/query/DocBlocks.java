package dev.shardlab.query;

import dev.shardlab.fielddata.BlockSummaries;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Lists a doc set, a block at a time. */
public final class DocBlocks {
  public static final int SIZE = BlockSummaries.BLOCK_DOCS;

  private final int[] docs = new int[SIZE];
  private @Nullable FixedBitSet set;
  private int next;
  private int end;

  /** Starts on the documents from {@code first} up to {@code end}. A null set has them all. */
  public DocBlocks over(@Nullable FixedBitSet set, int first, int end) {
    this.set = set;
    this.next = first;
    this.end = end;
    return this;
  }

  /** Lists the next documents in {@link #docs}, and returns how many: 0 at the end. */
  public int next() {
    int count = 0;
    while (next < end && count < SIZE / 2) {
      int from = next;
      next += Math.min(end - from, SIZE - count);
      if (set == null || DocSets.hasAll(set, from, next)) {
        for (int doc = from; doc < next; doc++) {
          docs[count++] = doc;
        }
      } else {
        count = DocSets.append(set, from, next, docs, count);
      }
    }
    return count;
  }

  public int[] docs() {
    return docs;
  }
}
