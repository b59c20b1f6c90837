package dev.shardlab.aggregation;

import dev.shardlab.fielddata.BlockSummaries;
import dev.shardlab.query.DocSets;
import java.util.Arrays;
import java.util.Objects;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Rows of (document, bucket) from one segment: the unit of collection.
 *
 * <p>A collector never gets the same row twice. A document's rows are adjacent, except below {@code
 * nested}. A block may be longer than {@link #SIZE}, and its arrays longer than its count. Its
 * creator refills it, and others only read it.
 */
public final class RowBlock {
  /** Long enough to spread the cost of a call, short enough for the first-level cache. */
  public static final int SIZE = BlockSummaries.BLOCK_DOCS;

  private static final int[] NO_ROWS = {};
  private static final int[] ALL_IN_FIRST_BUCKET = new int[SIZE];
  private static final int SCATTERED = -1;
  private static final int SEVERAL = -1;

  private static final int MASK_WORDS = SIZE / Long.SIZE;

  private int[] ownDocs = NO_ROWS;
  private int[] ownBuckets = NO_ROWS;
  private int[] docs = NO_ROWS;
  private int[] buckets = NO_ROWS;
  private @Nullable FixedBitSet ownMask;

  /** If known, which of the {@link #SIZE} documents from {@link #leastDoc} on are here. */
  private @Nullable FixedBitSet mask;

  private boolean docsAreListed;
  private boolean bucketsAreListed;
  private int segment;
  private int count;
  private int bucketLimit;
  private int firstDoc;
  private int leastDoc;
  private int greatestDoc;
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
      if (mask != null) {
        DocSets.append(mask, 0, SIZE, leastDoc, docs, 0);
      } else {
        for (int i = 0; i < count; i++) {
          docs[i] = firstDoc + i;
        }
      }
      docsAreListed = true;
    }
    return docs;
  }

  public int[] buckets() {
    if (!bucketsAreListed) {
      if (soleBucket == 0 && count <= SIZE) {
        buckets = ALL_IN_FIRST_BUCKET;
      } else {
        buckets = ownBuckets = ArrayUtil.growNoCopy(ownBuckets, count);
        Arrays.fill(buckets, 0, count, soleBucket);
      }
      bucketsAreListed = true;
    }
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

  /**
   * Whether this is exactly one of the segment's {@link BlockSummaries} blocks, all in one bucket.
   */
  public boolean isWholeBlock() {
    return soleBucket >= 0 && isConsecutive() && count == SIZE && firstDoc % SIZE == 0;
  }

  /** Whether this is known to be such a block with some {@link #gaps}, but fewer than its rows. */
  public boolean isMostOfBlock() {
    return soleBucket >= 0 && mask != null && count > SIZE / 2;
  }

  public int firstDoc() {
    return firstDoc;
  }

  /** No document here is before this one. It is -1 if nothing is known. */
  public int leastDoc() {
    return leastDoc;
  }

  /** No document here is after this one, where {@link #leastDoc} is known. */
  public int greatestDoc() {
    return greatestDoc;
  }

  /** Whether a row may occur several times: once for each value of a multi-valued field. */
  public boolean mayRepeat() {
    return mayRepeat;
  }

  /** Copies each row's entry of a table by document. */
  public void readByDoc(int[] table, int[] into) {
    if (isConsecutive()) {
      System.arraycopy(table, firstDoc, into, 0, count);
    } else {
      gather(table, docs(), count, into);
    }
  }

  /** Becomes consecutive documents, all in bucket 0. */
  public void span(int segment, int firstDoc, int count) {
    place(segment, firstDoc, firstDoc + count - 1);
    describe(count, firstDoc, 0, 1);
    docsAreListed = false;
  }

  /** Becomes one or more ascending documents of an array, all in bucket 0. */
  public void list(int segment, int[] ascending, int from, int count) {
    docs = ownDocs = ArrayUtil.growNoCopy(ownDocs, count);
    System.arraycopy(ascending, from, docs, 0, count);
    place(segment, docs[0], docs[count - 1]);
    describe(count, greatestDoc - leastDoc == count - 1 ? leastDoc : SCATTERED, 0, 1);
  }

  /**
   * Becomes a set's documents in the summaries' block that starts at {@code first}, all in bucket
   * 0. They are listed only if someone asks.
   */
  public void mask(int segment, int first, FixedBitSet docSet) {
    System.arraycopy(docSet.getBits(), first / Long.SIZE, ownMask().getBits(), 0, MASK_WORDS);
    describeMask(segment, first, 0, 1);
  }

  /**
   * Becomes the documents that {@code rows}, which are {@link #isMostOfBlock}, lack of that block.
   */
  public void gaps(RowBlock rows) {
    long[] present = Objects.requireNonNull(rows.mask).getBits();
    long[] absent = ownMask().getBits();
    for (int word = 0; word < MASK_WORDS; word++) {
      absent[word] = ~present[word];
    }
    describeMask(rows.segment, rows.leastDoc, rows.soleBucket, rows.bucketLimit);
  }

  /** Becomes the documents of {@code rows}, all in one bucket. */
  public void relabel(RowBlock rows, int bucket, int bucketLimit) {
    boolean listed = rows.docsAreListed;
    FixedBitSet theirs = rows.mask;
    placeAs(rows);
    describe(rows.count, rows.firstDoc, bucket, bucketLimit);
    docs = rows.docs;
    docsAreListed = listed;
    mask = theirs;
  }

  /** Becomes the documents of {@code rows} in other buckets. Keeps the array. */
  public void relabel(RowBlock rows, int[] buckets, int bucketLimit) {
    int last = rows.count - 1;
    // With documents in order of time, most blocks fall into one bucket of a date histogram.
    boolean alike =
        last >= 0
            && buckets[0] == buckets[last]
            && Arrays.equals(buckets, 0, last, buckets, 1, last + 1);
    relabel(rows, alike ? buckets[0] : SEVERAL, bucketLimit);
    this.buckets = buckets;
    bucketsAreListed = true;
  }

  /** Becomes the first {@code count} of the rows at {@code indices}. */
  public void select(RowBlock rows, int[] indices, int count) {
    makeRoom(count);
    gather(rows.docs(), indices, count, docs);
    if (rows.soleBucket == SEVERAL) {
      gather(rows.buckets, indices, count, buckets);
    }
    describePart(rows, count, SCATTERED);
  }

  /** Becomes the rows whose document is in the set. */
  public void select(RowBlock rows, FixedBitSet docSet) {
    if (rows.isWholeBlock() || (rows.soleBucket >= 0 && rows.mask != null)) {
      int first = rows.isWholeBlock() ? rows.firstDoc : rows.leastDoc;
      System.arraycopy(docSet.getBits(), first / Long.SIZE, ownMask().getBits(), 0, MASK_WORDS);
      if (rows.mask != null) {
        ownMask().and(rows.mask);
      }
      describeMask(rows.segment, first, rows.soleBucket, rows.bucketLimit);
      return;
    }
    makeRoom(rows.count);
    int kept =
        rows.isConsecutive() ? selectByWord(rows, docSet) : selectByRow(rows, docSet.getBits());
    describePart(rows, kept, kept == rows.count ? rows.firstDoc : SCATTERED);
  }

  /** Becomes empty, ready for {@link #add}. */
  public void clear(int segment, int bucketLimit) {
    place(segment, -1, -1);
    describe(0, SCATTERED, SEVERAL, bucketLimit);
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
  public RowBlock copy() {
    RowBlock copy = new RowBlock();
    copy.relabel(this, soleBucket, bucketLimit);
    copy.mask = null;
    copy.docsAreListed = !isConsecutive();
    copy.docs = isConsecutive() ? NO_ROWS : ArrayUtil.copyOfSubArray(docs(), 0, count);
    copy.bucketsAreListed = soleBucket == SEVERAL;
    copy.buckets = soleBucket == SEVERAL ? ArrayUtil.copyOfSubArray(buckets, 0, count) : NO_ROWS;
    return copy;
  }

  /** Becomes the rows with their buckets renumbered, without those whose new number is negative. */
  void renumber(RowBlock rows, int[] numbers, int bucketLimit) {
    if (rows.soleBucket != SEVERAL) {
      relabel(rows, Math.max(0, numbers[rows.soleBucket]), bucketLimit);
      if (numbers[rows.soleBucket] < 0) {
        count = 0;
        mask = null;
      }
      return;
    }
    makeRoom(rows.count);
    int[] keptDocs = docs;
    int[] keptBuckets = buckets;
    int[] allBuckets = rows.buckets;
    int[] allDocs = rows.isConsecutive() ? null : rows.docs();
    int first = rows.firstDoc;
    int kept = 0;
    for (int i = 0, all = rows.count; i < all; i++) {
      int number = numbers[allBuckets[i]];
      keptDocs[kept] = allDocs == null ? first + i : allDocs[i];
      keptBuckets[kept] = number;
      kept += ~number >>> 31; // No branch: which rows survive is unpredictable.
    }
    placeAs(rows);
    describe(kept, kept == rows.count ? first : SCATTERED, SEVERAL, bucketLimit);
  }

  private int selectByWord(RowBlock rows, FixedBitSet docSet) {
    int kept = DocSets.append(docSet, rows.firstDoc, rows.firstDoc + rows.count, docs, 0);
    for (int i = 0; rows.soleBucket == SEVERAL && i < kept; i++) {
      buckets[i] = rows.buckets[docs[i] - rows.firstDoc];
    }
    return kept;
  }

  private int selectByRow(RowBlock rows, long[] words) {
    int[] allDocs = rows.docs();
    int[] keptDocs = docs;
    int all = rows.count;
    int kept = 0;
    if (rows.soleBucket != SEVERAL) {
      for (int row = 0; row < all; row++) {
        int doc = allDocs[row];
        keptDocs[kept] = doc;
        kept += (int) (words[doc >>> 6] >>> doc) & 1; // No branch to mispredict.
      }
      return kept;
    }
    int[] allBuckets = rows.buckets;
    int[] keptBuckets = buckets;
    for (int row = 0; row < all; row++) {
      int doc = allDocs[row];
      keptDocs[kept] = doc;
      keptBuckets[kept] = allBuckets[row];
      kept += (int) (words[doc >>> 6] >>> doc) & 1;
    }
    return kept;
  }

  private FixedBitSet ownMask() {
    if (ownMask == null) {
      ownMask = new FixedBitSet(SIZE);
    }
    return ownMask;
  }

  private void describeMask(int segment, int first, int soleBucket, int bucketLimit) {
    int present = ownMask().cardinality();
    place(segment, first, first + SIZE - 1);
    describe(present, present == SIZE ? first : SCATTERED, soleBucket, bucketLimit);
    mask = present == SIZE ? null : ownMask;
    docsAreListed = false;
  }

  private void makeRoom(int rows) {
    docs = ownDocs = ArrayUtil.growNoCopy(ownDocs, rows);
    buckets = ownBuckets = ArrayUtil.growNoCopy(ownBuckets, rows);
  }

  private static void gather(int[] from, int[] indices, int count, int[] into) {
    for (int i = 0; i < count; i++) {
      into[i] = from[indices[i]];
    }
  }

  private void describePart(RowBlock rows, int count, int firstDoc) {
    placeAs(rows);
    describe(count, firstDoc, rows.soleBucket, rows.bucketLimit);
    mayRepeat = rows.mayRepeat;
  }

  private void placeAs(RowBlock rows) {
    place(rows.segment, rows.leastDoc, rows.greatestDoc);
  }

  private void place(int segment, int leastDoc, int greatestDoc) {
    this.segment = segment;
    this.leastDoc = leastDoc;
    this.greatestDoc = greatestDoc;
  }

  /** Where all rows share a bucket, the array of buckets is filled only if it is asked for. */
  private void describe(int count, int firstDoc, int soleBucket, int bucketLimit) {
    this.count = count;
    this.firstDoc = firstDoc;
    this.soleBucket = bucketLimit == 1 ? 0 : soleBucket;
    this.bucketLimit = bucketLimit;
    mask = null;
    docsAreListed = true;
    bucketsAreListed = soleBucket == SEVERAL;
    mayRepeat = false;
  }
}
