package dev.shardlab.column;

import java.util.function.LongPredicate;
import org.apache.lucene.util.FixedBitSet;

/** Tests every value of a column, a stretch at a time. */
final class ValueScan {
  /** A whole number of words of a bit set, and small enough to stay in the first-level cache. */
  static final int STRETCH = 1024;

  private ValueScan() {}

  /** The indices of the values that pass. */
  static FixedBitSet matching(Longs values, int count, LongPredicate test) {
    FixedBitSet matches = new FixedBitSet(count);
    long[] words = matches.getBits();
    long[] stretch = new long[STRETCH];
    for (int first = 0; first < count; first += STRETCH) {
      int length = Math.min(STRETCH, count - first);
      values.read(first, length, stretch);
      for (int i = 0; i < length; i++) {
        words[(first + i) >>> 6] |= (test.test(stretch[i]) ? 1L : 0) << i;
      }
    }
    return matches;
  }

  /** Keeps the nth document of {@code docs} only if the nth of the flags is set. */
  static FixedBitSet deposit(long[] flags, FixedBitSet docs) {
    long[] words = docs.getBits();
    for (int word = 0, index = 0; word < words.length; word++) {
      long kept = 0;
      for (long bits = words[word]; bits != 0; bits &= bits - 1, index++) {
        kept |= bits & -bits & -(flags[index >>> 6] >>> index & 1);
      }
      words[word] = kept;
    }
    return docs;
  }
}
