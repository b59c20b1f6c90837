package dev.shardlab.fielddata;

import java.util.Arrays;
import java.util.Objects;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Some documents of one segment, as a bit set, a list or both. It makes either from the other at
 * first use, and counts them once. So a narrow filter costs its matches and not its segment, and a
 * cached one is not counted again. Immutable in content, and safe to share between threads.
 */
public final class DocSet {
  /** Up to one document in so many, a list is no larger than the bit set. */
  private static final int LISTED_ONE_IN = Integer.SIZE;

  /** How many documents there are, and the range in which they lie. */
  private record Extent(int count, int first, int end) {}

  private final int docCount;
  private volatile @Nullable FixedBitSet bits;
  private volatile int @Nullable [] list;
  private volatile @Nullable Extent extent;

  private DocSet(int docCount, @Nullable FixedBitSet bits, int @Nullable [] list) {
    this.docCount = docCount;
    this.bits = bits;
    this.list = list;
  }

  /** Keeps the bit set, which must not change from now on. */
  public static DocSet of(FixedBitSet bits) {
    return new DocSet(bits.length(), bits, null);
  }

  /** Keeps the array of distinct, ascending documents of a segment that has {@code docCount}. */
  public static DocSet of(int docCount, int... ascending) {
    return new DocSet(docCount, null, ascending);
  }

  public int count() {
    return extent().count();
  }

  /** No document is before this one. */
  public int first() {
    return extent().first();
  }

  /** Every document is before this one. */
  public int end() {
    return extent().end();
  }

  /** Do not modify. */
  public FixedBitSet bits() {
    FixedBitSet made = bits;
    if (made == null) {
      made = new FixedBitSet(docCount);
      for (int doc : Objects.requireNonNull(list)) {
        made.set(doc);
      }
      bits = made;
    }
    return made;
  }

  /**
   * The documents in order, or null if they are too many or too close to gain from a list. Do not
   * modify.
   */
  public int @Nullable [] list() {
    if (list == null && count() <= (end() - first()) / LISTED_ONE_IN) {
      int[] made = new int[count()];
      long[] words = bits().getBits();
      for (int word = first() / Long.SIZE, next = 0; next < made.length; word++) {
        for (long left = words[word]; left != 0; left &= left - 1) {
          made[next++] = word * Long.SIZE + Long.numberOfTrailingZeros(left);
        }
      }
      list = made;
    }
    return list;
  }

  /** Those that are in another set too, where null stands for every document. */
  public DocSet within(@Nullable FixedBitSet other) {
    if (other == null) {
      return this;
    }
    int[] listed = list();
    if (listed == null) {
      FixedBitSet both = bits().clone();
      both.and(other);
      return of(both);
    }
    int[] kept = new int[listed.length];
    int count = 0;
    for (int doc : listed) {
      kept[count] = doc;
      count += other.get(doc) ? 1 : 0;
    }
    return of(docCount, Arrays.copyOf(kept, count));
  }

  long sizeInBytes() {
    int[] listed = list;
    return (bits == null ? 0 : docCount / Byte.SIZE)
        + (listed == null ? 0 : (long) Integer.BYTES * listed.length);
  }

  private Extent extent() {
    Extent known = extent;
    if (known == null) {
      known = measure();
      extent = known;
    }
    return known;
  }

  private Extent measure() {
    int[] listed = list;
    int count = listed == null ? bits().cardinality() : listed.length;
    if (count == 0) {
      return new Extent(0, 0, 0);
    }
    return listed == null
        ? new Extent(count, bits().nextSetBit(0), bits().prevSetBit(docCount - 1) + 1)
        : new Extent(count, listed[0], listed[count - 1] + 1);
  }
}
