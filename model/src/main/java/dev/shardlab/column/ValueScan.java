package dev.shardlab.column;

import java.util.function.LongPredicate;
import org.apache.lucene.util.FixedBitSet;

/** Tests every value of a column, a stretch at a time. */
final class ValueScan {
  /** A whole number of words of a bit set, and small enough to stay in the first-level cache. */
  static final int STRETCH = 1024;

  private ValueScan() {}

  /** The indices of the values that pass. Where values repeat, each is tested only once. */
  static FixedBitSet matching(Longs values, int count, long min, long max, LongPredicate test) {
    long spread = max - min;
    byte[] verdicts = new byte[spread >= 0 && spread < count / 2 ? (int) spread + 1 : 0];
    for (int offset = 0; offset < verdicts.length; offset++) {
      verdicts[offset] = (byte) (test.test(min + offset) ? 1 : 0);
    }
    FixedBitSet matches = new FixedBitSet(count);
    long[] stretch = new long[STRETCH];
    for (int first = 0; first < count; first += STRETCH) {
      int length = Math.min(STRETCH, count - first);
      values.read(first, length, stretch);
      if (verdicts.length > 0) {
        for (int i = 0; i < length; i++) {
          stretch[i] = verdicts[(int) (stretch[i] - min)];
        }
      } else {
        for (int i = 0; i < length; i++) {
          stretch[i] = test.test(stretch[i]) ? 1 : 0;
        }
      }
      setBits(stretch, length, matches, first);
    }
    return matches;
  }

  /** Packs flags of 0 or 1 into {@code bits} from {@code first}, which starts a word. */
  private static void setBits(long[] flags, int length, FixedBitSet bits, int first) {
    long[] words = bits.getBits();
    for (int start = 0; start < length; start += Long.SIZE) {
      long word = 0;
      for (int i = Math.min(start + Long.SIZE, length) - 1; i >= start; i--) {
        word = word << 1 | flags[i];
      }
      words[(first + start) / Long.SIZE] = word;
    }
  }
}
