package dev.shardlab.hits.sort;

import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Effort;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first few documents of each bucket. Most documents cost one comparison of their first
 * rank with the bucket's limit; only those that pass it have their other keys read.
 */
public final class Ranker {
  private static final int BLOCK = 1024;
  private static final int[] ALL_IN_FIRST_BUCKET = new int[BLOCK];

  private final ShardSort sort;
  private final int size;
  private final long @Nullable [] after;

  /** For each bucket, its rows with the last in order on top. */
  private final List<PriorityQueue<long[]>> heaps = new ArrayList<>();

  private long[] limits = {};
  private long[] firstKeys = {};
  private long[] spare;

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
    grow(bucketLimit);
    firstKeys = ArrayUtil.growNoCopy(firstKeys, count);
    long[] keys = firstKeys;
    sort.readFirstKeys(segment, docs, count, keys);
    long flip = sort.firstFlip();
    long[] bucketLimits = limits;
    for (int i = 0; i < count; i++) {
      if ((keys[i] ^ flip) <= bucketLimits[buckets[i]]) {
        offer(buckets[i], keys[i] ^ flip, segment, docs[i]);
      }
    }
  }

  /** Offers a segment's matches to bucket 0. Null stands for all of its documents. */
  public void collect(ShardContext context, int segment, @Nullable FixedBitSet matches) {
    int docCount = context.segment(segment).docCount();
    boolean inOrder = size == 0 || sort.followsDocOrder(segment);
    int remaining = inOrder ? size : docCount;
    int[] docs = new int[Math.min(BLOCK, remaining)];
    int next = inOrder ? firstAfterCursor(segment, matches, docCount) : 0;
    while (next < docCount && remaining > 0) {
      context.checkDeadline();
      int count = 0;
      while (count < docs.length && (next = nextMatch(matches, next, docCount)) < docCount) {
        docs[count++] = next++;
      }
      collect(segment, docs, ALL_IN_FIRST_BUCKET, count, 1);
      context.effort().add(Effort.Unit.RANKED, count);
      remaining -= count;
    }
  }

  /** A bucket's documents, in order. */
  public List<Ranked> ranked(int bucket) {
    return bucket < heaps.size() ? first(heaps.get(bucket).stream(), size) : List.of();
  }

  /** The first {@code count} among the documents kept for any bucket. */
  public List<Ranked> rankedAcrossBuckets(int count) {
    return first(heaps.stream().flatMap(PriorityQueue::stream), count);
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
    PriorityQueue<long[]> heap = heaps.get(bucket);
    if (heap.size() < size) {
      spare = new long[row.length];
    } else if (sort.compare(row, heap.element()) < 0) {
      spare = heap.remove();
    } else {
      return;
    }
    heap.add(row);
    if (heap.size() == size) {
      limits[bucket] = sort.limitBefore(heap.element());
    }
  }

  private void grow(int bucketLimit) {
    limits = ArrayUtil.grow(limits, bucketLimit);
    while (heaps.size() < bucketLimit) {
      limits[heaps.size()] = Long.MAX_VALUE;
      heaps.add(new PriorityQueue<>(1, Collections.reverseOrder(sort::compare)));
    }
  }

  /** A binary search, so that the pages of a scroll do not each rescan all those before. */
  private int firstAfterCursor(int segment, @Nullable FixedBitSet matches, int docCount) {
    int low = 0;
    int high = docCount;
    while (after != null && low < high) {
      int middle = (low + high) >>> 1;
      int doc = nextMatch(matches, middle, docCount);
      if (doc < docCount && sort.compare(sort.row(segment, doc), after) <= 0) {
        low = doc + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static int nextMatch(@Nullable FixedBitSet matches, int from, int docCount) {
    return matches == null || from >= docCount ? from : matches.nextSetBit(from);
  }
}
