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
}
