package dev.shardlab.aggregation;

import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.sorting.IndirectSort;
import java.util.Comparator;

/** Where each bucket got its first document. The engines number most buckets in that order. */
final class FirstRows {
  private record FirstRow(int segment, int doc, int arrival) {}

  private static final Comparator<FirstRow> IN_DOCUMENT_ORDER =
      Comparator.nullsLast(
          Comparator.comparingInt(FirstRow::segment)
              .thenComparingInt(FirstRow::doc)
              .thenComparingInt(FirstRow::arrival));

  private final IntObjectHashMap<FirstRow> byBucket = new IntObjectHashMap<>();

  void note(RowBlock rows) {
    for (int row = 0; row < rows.count(); row++) {
      if (!byBucket.containsKey(rows.buckets()[row])) {
        byBucket.put(
            rows.buckets()[row], new FirstRow(rows.segment(), rows.docs()[row], byBucket.size()));
      }
    }
  }

  /** The positions of these buckets, from the one that was filled first. Empty ones come last. */
  int[] order(int[] buckets) {
    return IndirectSort.mergesort(
        0,
        buckets.length,
        (a, b) -> IN_DOCUMENT_ORDER.compare(byBucket.get(buckets[a]), byBucket.get(buckets[b])));
  }
}
