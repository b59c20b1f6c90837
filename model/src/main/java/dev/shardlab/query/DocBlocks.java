package dev.shardlab.query;

import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Lists a doc set, a block at a time. */
public final class DocBlocks {
  public static final int SIZE = 1024;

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

  /** Lists the next documents in {@link #docs}, and says how many: 0 at the end. */
  public int next() {
    long[] words = set == null ? null : set.getBits();
    int count = 0;
    int from = next;
    for (; from < end && count <= SIZE - Long.SIZE; from = (from | (Long.SIZE - 1)) + 1) {
      long bits = (words == null ? -1 : words[from >>> 6]) >>> from;
      bits &= end - from < Long.SIZE ? (1L << (end - from)) - 1 : -1;
      if (bits == -1) {
        for (int i = 0; i < Long.SIZE; i++) {
          docs[count + i] = from + i;
        }
        count += Long.SIZE;
      } else {
        for (; bits != 0; bits &= bits - 1) {
          docs[count++] = from + Long.numberOfTrailingZeros(bits);
        }
      }
    }
    next = from;
    return count;
  }

  public int[] docs() {
    return docs;
  }
}
