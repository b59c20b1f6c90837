package dev.shardlab.hits.sort;

import com.carrotsearch.hppc.sorting.IndirectSort;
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
  private int[] blockDocs = {};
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
    long[] leastRanks = inOrder || docCount <= BLOCK ? null : sort.leastFirstRanks(segment, BLOCK);
    if (leastRanks != null) {
      collectBestFirst(context, segment, matches, leastRanks);
      // The modelled cost is the imitated engine's, so it leaves this shortcut out.
      context.effort().add(Effort.Unit.RANKED, matches == null ? docCount : matches.cardinality());
    } else {
      int first = inOrder ? firstAfterCursor(segment, matches, docCount) : 0;
      context
          .effort()
          .add(
              Effort.Unit.RANKED,
              collectBetween(
                  context, segment, matches, first, docCount, inOrder ? size : docCount));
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

  /** "The latest first" would otherwise have every document displace the one before it. */
  private void collectBestFirst(
      ShardContext context, int segment, @Nullable FixedBitSet matches, long[] leastRanks) {
    grow(1);
    int docCount = context.segment(segment).docCount();
    docsAscend = false;
    for (int stretch :
        IndirectSort.mergesort(
            0, leastRanks.length, (a, b) -> Long.compare(leastRanks[a], leastRanks[b]))) {
      if (leastRanks[stretch] > limits[0]) {
        break;
      }
      collectBetween(
          context,
          segment,
          matches,
          stretch * BLOCK,
          Math.min(docCount, (stretch + 1) * BLOCK),
          BLOCK);
    }
    docsAscend = true;
  }

  /**
   * Offers the matches from {@code first} up to {@code end}, or {@code enough}, and says how many.
   */
  private int collectBetween(
      ShardContext context,
      int segment,
      @Nullable FixedBitSet matches,
      int first,
      int end,
      int enough) {
    int room = Math.min(BLOCK, enough);
    blockDocs = ArrayUtil.growNoCopy(blockDocs, room);
    int offered = 0;
    for (int next = first; next < end && offered < enough; ) {
      context.checkDeadline();
      int count = 0;
      while (count < room && (next = nextMatch(matches, next, end)) < end) {
        blockDocs[count++] = next++;
      }
      collect(segment, blockDocs, ALL_IN_FIRST_BUCKET, count, 1);

      offered += count;
    }
    return offered;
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
      limits[bucket] = docsAscend ? sort.limitBefore(heap.element()) : heap.element()[0];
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

  private static int nextMatch(@Nullable FixedBitSet matches, int from, int end) {
    return matches == null || from >= end ? from : matches.nextSetBit(from, end);
  }
}
