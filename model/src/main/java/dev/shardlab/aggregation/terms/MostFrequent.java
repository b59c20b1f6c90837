package dev.shardlab.aggregation.terms;

import java.util.Arrays;
import org.apache.lucene.util.IntsRef;
import org.apache.lucene.util.LongHeap;

/**
 * The shortcut for the default order: one pass over a table of counts, with no comparator.
 *
 * @param kept positions in the table's array, ascending
 * @param otherDocs the sum of all other counts
 */
record MostFrequent(int[] kept, long otherDocs) {

  /** The greatest counts. Of equal ones, the earliest win. */
  static MostFrequent of(IntsRef table, TermLimits.Keep keep) {
    int size = Math.max(1, Math.min(keep.size(), table.length));
    LongHeap best = new LongHeap(size);
    int[] counts = table.ints;
    long floor = Math.max(1, keep.minDocCount());
    long otherDocs = 0;
    for (int at = table.offset, end = at + table.length; at < end; at++) {
      otherDocs += counts[at];
      if (counts[at] >= floor) {
        best.insertWithOverflow((long) counts[at] << Integer.SIZE | (Integer.MAX_VALUE - at));
        floor = best.size() == size ? (best.top() >>> Integer.SIZE) + 1 : floor;
      }
    }
    int[] kept = new int[best.size()];
    for (int i = 0; i < kept.length; i++) {
      kept[i] = Integer.MAX_VALUE - (int) best.get(i + 1);
      otherDocs -= counts[kept[i]];
    }
    Arrays.sort(kept);
    return new MostFrequent(kept, otherDocs);
  }
}
