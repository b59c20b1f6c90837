package dev.shardlab.query;

import org.apache.lucene.util.FixedBitSet;

/** Reads the part of a set of documents from {@code from} up to {@code to}. */
public final class DocBits {
  private DocBits() {}

  /** The size of the whole set. Quicker than its own method where it is nearly empty. */
  public static int count(FixedBitSet docs) {
    long[] words = docs.getBits();
    int count = 0;
    int word = 0;
    for (; word < words.length - 3; word += 4) {
      if ((words[word] | words[word + 1] | words[word + 2] | words[word + 3]) != 0) {
        count +=
            Long.bitCount(words[word])
                + Long.bitCount(words[word + 1])
                + Long.bitCount(words[word + 2])
                + Long.bitCount(words[word + 3]);
      }
    }
    for (; word < words.length; word++) {
      count += Long.bitCount(words[word]);
    }
    return count;
  }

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

  /**
   * Lists the documents after the first {@code count} of an array, and returns the new count. It
   * may overwrite a few places more.
   */
  public static int append(FixedBitSet docs, int from, int to, int[] into, int count) {
    long[] words = docs.getBits();
    int listed = count;
    for (int word = from >> 6, endWord = from < to ? ((to - 1) >> 6) + 1 : 0;
        word < endWord;
        word++) {
      long bits = words[word];
      if (bits == 0) {
        continue;
      }
      int first = word << 6;
      bits &= (first < from ? -1L << from : -1) & (to - first < Long.SIZE ? ~(-1L << to) : -1);
      int at = listed;
      listed += Long.bitCount(bits);
      // Four at a time where there is room, as the processor cannot predict where the bits end.
      for (; bits != 0 && at + 4 <= into.length; at += 4) {
        into[at] = first + Long.numberOfTrailingZeros(bits);
        bits &= bits - 1;
        into[at + 1] = first + Long.numberOfTrailingZeros(bits);
        bits &= bits - 1;
        into[at + 2] = first + Long.numberOfTrailingZeros(bits);
        bits &= bits - 1;
        into[at + 3] = first + Long.numberOfTrailingZeros(bits);
        bits &= bits - 1;
      }
      for (; bits != 0; bits &= bits - 1) {
        into[at++] = first + Long.numberOfTrailingZeros(bits);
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
