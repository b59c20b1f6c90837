package dev.shardlab.aggregation;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.FixedBitSet;

/**
 * Rows of (document, bucket) from one segment: the unit of collection.
 *
 * <p>A collector never gets the same row twice. A document's rows are adjacent, except below {@code
 * nested}. A block may be longer than {@link #SIZE}, and its arrays longer than its count. Whoever
 * made a block refills it; others only read it.
 */
public final class Block {
  /** Long enough to spread the cost of a call, short enough for the first-level cache. */
  public static final int SIZE = 1024;

  private static final int[] NO_ROWS = {};
  private static final int[] ALL_IN_FIRST_BUCKET = new int[SIZE];
  private static final int SCATTERED = -1;

  private int[] ownDocs = NO_ROWS;
  private int[] ownBuckets = NO_ROWS;
  private int[] docs = NO_ROWS;
  private int[] buckets = NO_ROWS;
  private boolean docsAreListed;
  private int segment;
  private int count;
  private int bucketLimit;
  private int firstDoc;
  private int soleBucket;
  private boolean mayRepeat;

  public int segment() {
    return segment;
  }

  public int count() {
    return count;
  }

  public int[] docs() {
    if (!docsAreListed) {
      docs = ownDocs = ArrayUtil.growNoCopy(ownDocs, count);
      for (int i = 0; i < count; i++) {
        docs[i] = firstDoc + i;
      }
      docsAreListed = true;
    }
    return docs;
  }

  public int[] buckets() {
    return buckets;
  }

  /** Exceeds every bucket number here, so that a collector grows its arrays once a block. */
  public int bucketLimit() {
    return bucketLimit;
  }

  /** Whether every row is in bucket 0. */
  public boolean isOneBucket() {
    return bucketLimit == 1;
  }

  /** The bucket of every row, where that is known to be the same, or else -1. */
  public int soleBucket() {
    return soleBucket;
  }

  /** Whether row i is document {@code firstDoc() + i}. */
  public boolean isConsecutive() {
    return firstDoc != SCATTERED;
  }

  public int firstDoc() {
    return firstDoc;
  }

  /** Whether these are the rows of a multi-valued field, where a row stands once for each value. */
  public boolean mayRepeat() {
    return mayRepeat;
  }

  /** Becomes at most {@link #SIZE} consecutive documents, all in bucket 0. */
  public void span(int segment, int firstDoc, int count) {
    describe(segment, count, 1, firstDoc);
    docsAreListed = false;
    buckets = ALL_IN_FIRST_BUCKET;
  }

  /** Becomes at most {@link #SIZE} ascending documents, all in bucket 0. Keeps the array. */
  public void list(int segment, int[] docs, int count) {
    describe(segment, count, 1, docs[count - 1] - docs[0] == count - 1 ? docs[0] : SCATTERED);
    this.docs = docs;
    buckets = ALL_IN_FIRST_BUCKET;
  }

  /** Becomes the documents of {@code rows} in other buckets. Keeps the array. */
  public void relabel(Block rows, int[] buckets, int bucketLimit) {
    describe(rows.segment, rows.count, bucketLimit, rows.firstDoc);
    docs = rows.docs;
    docsAreListed = rows.docsAreListed;
    this.buckets = buckets;
    // With documents in order of time, most blocks fall into one bucket of a date histogram.
    if (count > 0
        && buckets[0] == buckets[count - 1]
        && Arrays.equals(buckets, 0, count - 1, buckets, 1, count)) {
      soleBucket = buckets[0];
    }
  }

  /** Becomes the first {@code count} of the rows at {@code indices}. */
  public void select(Block rows, int[] indices, int count) {
    int[] allDocs = rows.docs();
    docs = ownDocs = ArrayUtil.growNoCopy(ownDocs, count);
    buckets = ownBuckets = ArrayUtil.growNoCopy(ownBuckets, count);
    for (int i = 0; i < count; i++) {
      docs[i] = allDocs[indices[i]];
      buckets[i] = rows.buckets[indices[i]];
    }
    describe(rows.segment, count, rows.bucketLimit, SCATTERED);
    soleBucket = rows.soleBucket;
    mayRepeat = rows.mayRepeat;
  }

  /** Becomes the rows whose document is in the set. */
  public void select(Block rows, FixedBitSet docSet) {
    docs = ownDocs = ArrayUtil.growNoCopy(ownDocs, rows.count);
    buckets = ownBuckets = ArrayUtil.growNoCopy(ownBuckets, rows.count);
    int kept =
        rows.isConsecutive()
            ? selectByWord(rows, docSet.getBits())
            : selectByRow(rows, docSet.getBits());
    describe(rows.segment, kept, rows.bucketLimit, kept == rows.count ? rows.firstDoc : SCATTERED);
    soleBucket = rows.soleBucket;
    mayRepeat = rows.mayRepeat;
  }

  /** Becomes empty, ready for {@link #add}. */
  public void clear(int segment, int bucketLimit) {
    describe(segment, 0, bucketLimit, SCATTERED);
    docs = ownDocs;
    buckets = ownBuckets;
  }

  public void add(int doc, int bucket) {
    if (count >= docs.length || count >= buckets.length) {
      docs = ownDocs = ArrayUtil.grow(ownDocs, 2 * count + 1);
      buckets = ownBuckets = ArrayUtil.grow(ownBuckets, 2 * count + 1);
    }
    docs[count] = doc;
    buckets[count++] = bucket;
  }

  public void markRepeats() {
    mayRepeat = true;
  }

  /** A block that stays as this one is now. */
  public Block copy() {
    Block copy = new Block();
    copy.describe(segment, count, bucketLimit, firstDoc);
    copy.docsAreListed = !isConsecutive();
    copy.docs = isConsecutive() ? NO_ROWS : ArrayUtil.copyOfSubArray(docs, 0, count);
    copy.buckets =
        buckets == ALL_IN_FIRST_BUCKET ? buckets : ArrayUtil.copyOfSubArray(buckets, 0, count);
    return copy;
  }

  /** Becomes the rows whose bucket has a new number that is not negative, under that number. */
  void renumber(Block rows, int[] numbers, int bucketLimit) {
    docs = ownDocs = ArrayUtil.growNoCopy(ownDocs, rows.count);
    buckets = ownBuckets = ArrayUtil.growNoCopy(ownBuckets, rows.count);
    int kept = 0;
    for (int i = 0; i < rows.count; i++) {
      int number = numbers[rows.buckets[i]];
      docs[kept] = rows.docsAreListed ? rows.docs[i] : rows.firstDoc + i;
      buckets[kept] = number;
      kept += ~number >>> 31; // No branch: which rows survive is unpredictable.
    }
    describe(rows.segment, kept, bucketLimit, kept == rows.count ? rows.firstDoc : SCATTERED);
  }

  private int selectByWord(Block rows, long[] words) {
    int kept = 0;
    int end = rows.firstDoc + rows.count;
    for (int from = rows.firstDoc; from < end; from = (from | (Long.SIZE - 1)) + 1) {
      long inBlock = end - from < Long.SIZE ? (1L << (end - from)) - 1 : -1;
      for (long bits = (words[from / Long.SIZE] >>> from) & inBlock; bits != 0; bits &= bits - 1) {
        int doc = from + Long.numberOfTrailingZeros(bits);
        docs[kept] = doc;
        buckets[kept++] = rows.buckets[doc - rows.firstDoc];
      }
    }
    return kept;
  }

  private int selectByRow(Block rows, long[] words) {
    int kept = 0;
    for (int row = 0; row < rows.count; row++) {
      int doc = rows.docs[row];
      docs[kept] = doc;
      buckets[kept] = rows.buckets[row];
      kept += (int) (words[doc >>> 6] >>> doc) & 1; // No branch to mispredict.
    }
    return kept;
  }

  private void describe(int segment, int count, int bucketLimit, int firstDoc) {
    this.segment = segment;
    this.count = count;
    this.bucketLimit = bucketLimit;
    this.firstDoc = firstDoc;
    soleBucket = bucketLimit == 1 ? 0 : -1;
    docsAreListed = true;
    mayRepeat = false;
  }
}
