package dev.shardlab.query;

import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Operations on sets of one segment's documents. None changes its arguments. */
public final class DocSets {
  private DocSets() {}

  /** Visits a doc set in order. */
  public static void forEach(FixedBitSet docs, IntConsumer visitor) {
    long[] words = docs.getBits();
    for (int word = 0; word < words.length; word++) {
      for (long bits = words[word]; bits != 0; bits &= bits - 1) {
        visitor.accept((word << 6) + Long.numberOfTrailingZeros(bits));
      }
    }
  }

  /** A doc set's documents, in order. */
  public static int[] toArray(FixedBitSet docs) {
    int[] listed = new int[docs.cardinality()];
    append(docs, 0, docs.length(), listed, 0);
    return listed;
  }

  /** The intersection, where null stands for every document. */
  public static @Nullable FixedBitSet both(
      @Nullable FixedBitSet left, @Nullable FixedBitSet right) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    FixedBitSet both = left.clone();
    both.and(right);
    return both;
  }

  public static FixedBitSet keep(FixedBitSet docs, IntPredicate test) {
    FixedBitSet kept = new FixedBitSet(docs.length());
    forEach(
        docs,
        doc -> {
          if (test.test(doc)) {
            kept.set(doc);
          }
        });
    return kept;
  }

  /** Whether the set has every document from {@code from} up to {@code to}. */
  public static boolean hasAll(FixedBitSet docs, int from, int to) {
    long[] words = docs.getBits();
    for (int word = from >> 6; word << 6 < to; word++) {
      if ((~words[word] & mask(word, from, to)) != 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * Lists those from {@code from} up to {@code to} after {@code count} others, and returns the new
   * count. It may overwrite the next few places too.
   */
  public static int append(FixedBitSet docs, int from, int to, int[] into, int count) {
    return append(docs, from, to, 0, into, count);
  }

  /** The same for a set whose first bit stands for the document {@code base}. */
  public static int append(FixedBitSet docs, int from, int to, int base, int[] into, int count) {
    long[] words = docs.getBits();
    int listed = count;
    for (int word = from >> 6; word << 6 < to; word++) {
      long bits = words[word];
      if (bits == 0) {
        continue;
      }
      bits &= mask(word, from, to);
      int first = base + (word << 6);
      int at = listed;
      listed += Long.bitCount(bits);
      // Four at a time, since the processor cannot predict where a word's documents end.
      for (; bits != 0 && at + 3 < into.length; at += 4) {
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

  /** Adds those of some ascending documents whose flag is 1 and not 0. */
  static void addFlagged(int[] docs, long[] flags, int count, FixedBitSet into) {
    long[] words = into.getBits();
    for (int i = 0; i < count; ) {
      int word = docs[i] >>> 6;
      long bits = 0;
      for (; i < count && docs[i] >>> 6 == word; i++) {
        bits |= flags[i] << docs[i];
      }
      words[word] |= bits;
    }
  }

  /** The bits of one word that lie from {@code from} up to {@code to}. */
  private static long mask(int word, int from, int to) {
    return (word << 6 < from ? -1L << from : -1)
        & (to - (word << 6) < Long.SIZE ? ~(-1L << to) : -1);
  }
}
