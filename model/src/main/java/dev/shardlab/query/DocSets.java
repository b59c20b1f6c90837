package dev.shardlab.query;

import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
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

  /** The size of a doc set. On ARM this is several times as fast as {@link Long#bitCount}. */
  public static int count(FixedBitSet docs) {
    long[] words = docs.getBits();
    int count = 0;
    int word = 0;
    for (; word + 4 <= words.length; word += 4) {
      if ((words[word] | words[word + 1] | words[word + 2] | words[word + 3]) != 0) {
        long bytes =
            inBytes(inNibbles(words[word]) + inNibbles(words[word + 1]))
                + inBytes(inNibbles(words[word + 2]) + inNibbles(words[word + 3]));
        long pairs = (bytes + (bytes >>> 8)) & 0x00FF_00FF_00FF_00FFL;
        count += (int) ((pairs * 0x0001_0001_0001_0001L) >>> 48);
      }
    }
    for (; word < words.length; word++) {
      count += Long.bitCount(words[word]);
    }
    return count;
  }

  /** A doc set's documents, in order. */
  public static int[] toArray(FixedBitSet docs) {
    IntStream.Builder listed = IntStream.builder();
    forEach(docs, listed);
    return listed.build().toArray();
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

  /** Each four bits become the number of them that are set. */
  private static long inNibbles(long word) {
    long pairs = word - (word >>> 1 & 0x5555_5555_5555_5555L);
    return (pairs & 0x3333_3333_3333_3333L) + (pairs >>> 2 & 0x3333_3333_3333_3333L);
  }

  private static long inBytes(long nibbles) {
    return (nibbles & 0x0F0F_0F0F_0F0F_0F0FL) + (nibbles >>> 4 & 0x0F0F_0F0F_0F0F_0F0FL);
  }
}
