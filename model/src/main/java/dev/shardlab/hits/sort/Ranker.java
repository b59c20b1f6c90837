package dev.shardlab.hits.sort;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first few documents of each bucket. Most documents cost one comparison of their first
 * rank with the bucket's limit; only those that pass it have their other keys read.
 */
public final class Ranker {
  private final ShardSort sort;
  private final int size;
  private final long @Nullable [] after;

  private final List<RowHeap> heaps = new ArrayList<>();

  private long[] limits = {};
  private long[] firstRanks = {};
  private long[] spare;

  /** Whether a document that ties with a kept one is sure to come after it. */
  private boolean docsAscend = true;

  /** Takes only the documents that follow the row {@code after}, if there is one. */
  public Ranker(ShardSort sort, int size, long @Nullable [] after) {
    this.sort = sort;
    this.size = size;
    this.after = after;
    this.spare = new long[sort.width()];
  }

  /** Offers {@code docs[i]} to {@code buckets[i]}, which is less than {@code bucketLimit}. */
  public void collect(int segment, int[] docs, int[] buckets, int count, int bucketLimit) {
    if (size == 0) {
      return;
    }
    firstRanks = ArrayUtil.growNoCopy(firstRanks, count);
    sort.readFirstRanks(segment, docs, count, firstRanks);
    collect(segment, docs, firstRanks, buckets, count, bucketLimit);
  }

  /** The same, where the documents' first ranks have been read. */
  void collect(int segment, int[] docs, long[] ranks, int[] buckets, int count, int bucketLimit) {
    grow(bucketLimit);
    for (int i = nextWithinLimit(ranks, buckets, 0, count);
        i < count;
        i = nextWithinLimit(ranks, buckets, i + 1, count)) {
      offer(buckets[i], ranks[i], segment, docs[i]);
    }
  }

  /** A bucket's documents, in order. */
  public List<Ranked> ranked(int bucket) {
    return bucket < heaps.size() ? first(heaps.get(bucket).rows(), size) : List.of();
  }

  /** The first {@code count} among the documents kept for any bucket. */
  List<Ranked> rankedAcrossBuckets(int count) {
    return first(heaps.stream().flatMap(RowHeap::rows), count);
  }

  /** A first rank above which a document follows all that {@code count} full buckets keep. */
  long limitAcrossBuckets(int count) {
    if (heaps.size() < count) {
      return Long.MAX_VALUE;
    }
    long[] sorted = Arrays.copyOf(limits, heaps.size());
    Arrays.sort(sorted);
    return sorted[count - 1];
  }

  void expectDocsInOrder(boolean ascending) {
    docsAscend = ascending;
  }

  /** A loop of its own, which stays tight however much of {@link #offer} is inlined. */
  private int nextWithinLimit(long[] ranks, int[] buckets, int from, int count) {
    long[] bucketLimits = limits;
    for (int i = from; i < count; i++) {
      if (ranks[i] <= bucketLimits[buckets[i]]) {
        return i;
      }
    }
    return count;
  }

  private List<Ranked> first(Stream<long[]> rows, int count) {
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
    } else if (sort.compare(row, heap.last()) < 0) {
      spare = heap.last();
      heap.replaceLast(row);
    }
    if (heap.size() == size) {
      limits[bucket] = docsAscend ? sort.limitBefore(heap.last()) : heap.last()[0];
    }
  }

  private void grow(int bucketLimit) {
    limits = ArrayUtil.grow(limits, bucketLimit);
    while (heaps.size() < bucketLimit) {
      limits[heaps.size()] = Long.MAX_VALUE;
      heaps.add(new RowHeap(sort));
    }
  }
}
