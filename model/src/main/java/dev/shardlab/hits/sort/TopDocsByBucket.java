package dev.shardlab.hits.sort;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the top documents of each bucket. Most documents cost one comparison of their first rank
 * with the bucket's limit; only those that pass it have their other keys read.
 */
public final class TopDocsByBucket {
  private final ShardSort sort;
  private final int size;
  private final long @Nullable [] after;

  private final List<RowHeap> heaps = new ArrayList<>();

  private long[] limits = {};
  private long[] firstRanks = {};
  private long[] spare;

  /** Whether a document that ties with a kept one is sure to come after it. */
  private boolean docsAscend = true;

  /**
   * Keeps {@code size}, at least 1, of those that follow the row {@code after}, if there is one.
   */
  public TopDocsByBucket(ShardSort sort, int size, long @Nullable [] after) {
    this.sort = sort;
    this.size = size;
    this.after = after;
    this.spare = new long[sort.width()];
  }

  /** Offers {@code docs[i]} to {@code buckets[i]}, which is less than {@code bucketLimit}. */
  public void collect(int segment, int[] docs, int[] buckets, int count, int bucketLimit) {
    long[] ranks = firstRanks(segment, docs, count);
    grow(bucketLimit);
    long[] bucketLimits = limits;
    for (int i = 0; i < count; i++) {
      if (ranks[i] <= bucketLimits[buckets[i]]) {
        offer(buckets[i], ranks[i], segment, docs[i]);
      }
    }
  }

  /** Offers documents to one bucket. */
  public void collect(int segment, int[] docs, int count, int bucket) {
    long[] ranks = firstRanks(segment, docs, count);
    grow(bucket + 1);
    for (int i = nextWithin(limits[bucket], ranks, 0, count);
        i < count;
        i = nextWithin(limits[bucket], ranks, i + 1, count)) {
      offer(bucket, ranks[i], segment, docs[i]);
    }
  }

  /** Offers one document, whose first rank has been read. */
  void collectOne(int segment, int doc, long firstRank, int bucket) {
    grow(bucket + 1);
    if (firstRank <= limits[bucket]) {
      offer(bucket, firstRank, segment, doc);
    }
  }

  /** Valid until the next documents are read. */
  long[] firstRanks(int segment, int[] docs, int count) {
    firstRanks = ArrayUtil.growNoCopy(firstRanks, count);
    sort.readFirstRanks(segment, docs, count, firstRanks);
    return firstRanks;
  }

  int buckets() {
    return heaps.size();
  }

  /** A bucket's documents, in order. */
  public List<RankedDoc> ranked(int bucket) {
    return bucket < heaps.size() ? first(heaps.get(bucket).rows(), size) : List.of();
  }

  /** The first {@code count} among the documents kept for any bucket. */
  List<RankedDoc> rankedAcrossBuckets(int count) {
    return first(heaps.stream().flatMap(RowHeap::rows), count);
  }

  /** The first rank above which a document cannot reach the top {@code count} buckets. */
  long limitAcrossBuckets(int count) {
    if (heaps.size() < count) {
      return Long.MAX_VALUE;
    }
    long[] sorted = Arrays.copyOf(limits, heaps.size());
    Arrays.sort(sorted);
    return sorted[count - 1];
  }

  /** Whether no document from this one on can enter bucket 0 with this first rank. */
  boolean isFullBefore(long firstRank, int segment, int doc) {
    return !heaps.isEmpty()
        && heaps.get(0).size() == size
        && sort.precedesAll(heaps.get(0).last(), firstRank, segment, doc);
  }

  void expectDocsInOrder(boolean ascending) {
    docsAscend = ascending;
  }

  /** The place of the next rank that is at most the limit, or else {@code count}. */
  static int nextWithin(long limit, long[] ranks, int from, int count) {
    for (int i = from; i < count; i++) {
      if (ranks[i] <= limit) {
        return i;
      }
    }
    return count;
  }

  private List<RankedDoc> first(Stream<long[]> rows, int count) {
    return rows.sorted(sort::compare).limit(count).map(sort::ranked).toList();
  }

  private void offer(int bucket, long firstRank, int segment, int doc) {
    long[] row = spare;
    row[0] = firstRank;
    sort.complete(row, segment, doc);
    if (after != null && sort.compare(row, after) <= 0) {
      return;
    }
    RowHeap heap = heaps.get(bucket);
    if (heap.size() < size) {
      spare = new long[row.length];
      heap.add(row);
    } else if ((docsAscend ? sort.compareKeys(row, heap.last()) : sort.compare(row, heap.last()))
        < 0) {
      spare = heap.last();
      heap.replaceLast(row);
    }
    if (heap.size() == size) {
      limits[bucket] = docsAscend ? sort.limitBefore(heap.last()) : heap.last()[0];
    }
  }

  private void grow(int bucketLimit) {
    while (heaps.size() < bucketLimit) {
      limits = ArrayUtil.grow(limits, bucketLimit);
      limits[heaps.size()] = Long.MAX_VALUE;
      heaps.add(new RowHeap(sort));
    }
  }
}
