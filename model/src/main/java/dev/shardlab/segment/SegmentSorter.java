package dev.shardlab.segment;

import com.carrotsearch.hppc.sorting.IndirectSort;
import dev.shardlab.column.Blobs;
import dev.shardlab.column.Column;
import dev.shardlab.mapping.IndexSort;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Puts a segment's documents into the order of {@code index.sort}. Ties keep their order. */
final class SegmentSorter {
  private SegmentSorter() {}

  static Segment sort(Segment segment, List<IndexSort> sort) {
    List<long[]> keys = sort.stream().map(key -> keys(segment, key)).toList();
    int[] roots =
        IntStream.range(0, segment.docCount()).filter(doc -> segment.rootOf(doc) == doc).toArray();
    int[] docs =
        segment.withNested(
            IndirectSort.mergesort(roots, (left, right) -> compare(keys, left, right)));
    Map<String, Column> columns = new HashMap<>();
    segment.paths().forEach(path -> columns.put(path, segment.column(path).gather(docs)));
    return Segment.of(
        docs.length,
        columns,
        new Blobs.Reordered(segment.ids(), docs),
        new Blobs.Reordered(segment.sources(), docs));
  }

  /** Longs that ascend in the wanted order. */
  private static long[] keys(Segment segment, IndexSort key) {
    Column column = segment.column(key.field().path());
    long[] keys = new long[segment.docCount()];
    for (int doc = 0; doc < keys.length; doc++) {
      if (column.start(doc) == column.end(doc)) {
        keys[doc] = key.missingFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
      } else {
        long value = column.value(key.byMax() ? column.end(doc) - 1 : column.start(doc));
        keys[doc] = key.descending() ? ~value : value;
      }
    }
    return keys;
  }

  private static int compare(List<long[]> keys, int left, int right) {
    for (long[] key : keys) {
      if (key[left] != key[right]) {
        return Long.compare(key[left], key[right]);
      }
    }
    return 0;
  }
}
