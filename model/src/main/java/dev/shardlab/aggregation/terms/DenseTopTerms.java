package dev.shardlab.aggregation.terms;

import com.carrotsearch.hppc.IntArrayList;
import dev.shardlab.aggregation.BucketOrder;
import dev.shardlab.aggregation.BucketQueue;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToLongFunction;
import org.apache.lucene.util.IntsRef;
import org.apache.lucene.util.LongHeap;

/**
 * {@link Shortcut#DENSE_TOP_TERMS}: where an array holds the counts by key, one pass over it, with
 * no list of candidates, and for the usual orders no comparator.
 *
 * @param kept positions in the table's array, ascending
 * @param otherDocs the sum of all other counts
 */
record DenseTopTerms(int[] kept, long otherDocs) {
  private static final int CHUNK = 256;

  static DenseTopTerms of(
      IntsRef table, BucketOrder order, TermLimits.Keep keep, IntBinaryOperator ranking) {
    if (order.isByKey()) {
      return outermost(table, keep, order.first().ascending());
    }
    if (order.equals(BucketOrder.COUNT_DESCENDING)) {
      return mostFrequent(table, keep);
    }
    BucketQueue top = new BucketQueue(Math.min(keep.size(), table.length), ranking);
    long docs =
        scan(
            table,
            true,
            keep,
            at -> {
              top.offer(at);
              return 0;
            });
    return keeping(top.inAnyOrder(), table, docs);
  }

  /** The greatest counts. Of equal ones, the earliest win. */
  private static DenseTopTerms mostFrequent(IntsRef table, TermLimits.Keep keep) {
    int size = Math.max(1, Math.min(keep.size(), table.length));
    LongHeap best = new LongHeap(size);
    long docs =
        scan(
            table,
            true,
            keep,
            at -> {
              best.insertWithOverflow(
                  (long) table.ints[at] << Integer.SIZE | (Integer.MAX_VALUE - at));
              return best.size() == size ? (best.top() >>> Integer.SIZE) + 1 : 0;
            });
    int[] kept = new int[best.size()];
    Arrays.setAll(kept, i -> Integer.MAX_VALUE - (int) best.get(i + 1));
    return keeping(kept, table, docs);
  }

  private static DenseTopTerms outermost(IntsRef table, TermLimits.Keep keep, boolean ascending) {
    IntArrayList kept = new IntArrayList();
    long docs =
        scan(
            table,
            ascending,
            keep,
            at -> {
              kept.add(at);
              return kept.size() == keep.size() ? Long.MAX_VALUE : 0;
            });
    return keeping(kept.toArray(), table, docs);
  }

  /**
   * Adds up the counts, and offers {@code taker} each position whose count reaches a minimum. The
   * taker returns a new minimum. The OR of a chunk's counts shows at once that most chunks have no
   * such count.
   */
  private static long scan(
      IntsRef table, boolean ascending, TermLimits.Keep keep, IntToLongFunction taker) {
    int[] counts = table.ints;
    long floor = Math.max(1, keep.minDocCount());
    long docs = 0;
    for (int done = 0; done < table.length; done += CHUNK) {
      int length = Math.min(CHUNK, table.length - done);
      int first = table.offset + (ascending ? done : table.length - done - length);
      int bits = 0;
      for (int at = first; at < first + length; at++) {
        docs += counts[at];
        bits |= counts[at];
      }
      for (int i = 0; i < length && bits >= floor; i++) {
        int at = first + (ascending ? i : length - 1 - i);
        if (counts[at] >= floor) {
          floor = Math.max(floor, taker.applyAsLong(at));
        }
      }
    }
    return docs;
  }

  private static DenseTopTerms keeping(int[] kept, IntsRef table, long docs) {
    long otherDocs = docs;
    for (int at : kept) {
      otherDocs -= table.ints[at];
    }
    Arrays.sort(kept);
    return new DenseTopTerms(kept, otherDocs);
  }
}
