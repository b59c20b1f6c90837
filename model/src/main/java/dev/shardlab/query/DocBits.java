package dev.shardlab.query;

import org.apache.lucene.util.FixedBitSet;

/** Reads the part of a set of documents from {@code from} up to {@code to}. */
public final class DocBits {
  private DocBits() {}

  public static boolean hasAll(FixedBitSet docs, int from, int to) {
    long[] words = docs.getBits();
    for (int first = from; first < to; first = nextWord(first)) {
      long wanted = before(to, first);
      if ((words[first >> 6] >>> first & wanted) != wanted) {
        return false;
      }
    }
    return true;
  }

  /** Lists the documents after the first {@code count} of an array, and returns the new count. */
  public static int append(FixedBitSet docs, int from, int to, int[] into, int count) {
    long[] words = docs.getBits();
    int listed = count;
    for (int first = from; first < to; first = nextWord(first)) {
      for (long bits = words[first >> 6] >>> first & before(to, first);
          bits != 0;
          bits &= bits - 1) {
        into[listed++] = first + Long.numberOfTrailingZeros(bits);
      }
    }
    return listed;
  }

  private static int nextWord(int doc) {
    return (doc | (Long.SIZE - 1)) + 1;
  }

  /** A bit for each document from {@code first} that is in its word and before {@code to}. */
  private static long before(int to, int first) {
    return -1L >>> (first - Math.min(to, nextWord(first)));
  }
}
