package dev.shardlab.segment;

import dev.shardlab.column.Blobs;
import dev.shardlab.column.Column;
import dev.shardlab.column.PackedBlobs;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Joins the live documents of several segments into one, in order. */
final class SegmentMerger {
  /** The lists of document numbers, and one column's values at full width. */
  private static final int SCRATCH_BYTES_PER_DOCUMENT = 24;

  private SegmentMerger() {}

  /**
   * The result and the arrays in which it grows. Sources that no deletion has touched are shared.
   */
  static long bytesNeeded(List<SegmentWithDeletes> parts) {
    long bytes = 0;
    for (SegmentWithDeletes part : parts) {
      Segment segment = part.segment();
      long shared = part.deletedCount() == 0 ? segment.sources().sizeInBytes() : 0;
      bytes +=
          2 * (segment.sizeInBytes() - shared)
              + (long) SCRATCH_BYTES_PER_DOCUMENT * segment.docCount();
    }
    return bytes;
  }

  static Segment merge(List<SegmentWithDeletes> parts) {
    List<Segment> segments = parts.stream().map(SegmentWithDeletes::segment).toList();
    List<int[]> docs = parts.stream().map(SegmentWithDeletes::liveDocs).toList();
    Map<String, Column> columns = new HashMap<>();
    segments.stream()
        .flatMap(segment -> segment.paths().stream())
        .distinct()
        .forEach(
            path ->
                columns.put(
                    path,
                    Column.merge(
                        segments.stream().map(segment -> segment.column(path)).toList(), docs)));
    PackedBlobs ids = new PackedBlobs();
    for (int part = 0; part < parts.size(); part++) {
      for (int doc : docs.get(part)) {
        ids.add(segments.get(part).ids().get(doc));
      }
    }
    int docCount = docs.stream().mapToInt(live -> live.length).sum();
    return Segment.of(docCount, columns, ids.trim(), sources(segments, docs, docCount));
  }

  /** Copies sources in the order in which they are stored, so that each block is inflated once. */
  private static Blobs sources(List<Segment> segments, List<int[]> docs, int docCount) {
    CompressedBlobs merged = new CompressedBlobs();
    int[] positions = IntStream.range(0, docCount).toArray();
    boolean reordered = false;
    int base = 0;
    for (int part = 0; part < segments.size(); part++) {
      Blobs from = segments.get(part).sources();
      int[] live = docs.get(part);
      if (from instanceof CompressedBlobs whole && live.length == segments.get(part).docCount()) {
        merged.addAll(whole);
      } else {
        long[] order = new long[live.length];
        Arrays.setAll(order, i -> (long) from.position(live[i]) << Integer.SIZE | i);
        Arrays.sort(order);
        for (int copied = 0; copied < order.length; copied++) {
          int index = (int) order[copied];
          merged.add(from.get(live[index]));
          positions[base + index] = base + copied;
          reordered |= index != copied;
        }
      }
      base += live.length;
    }
    return reordered ? new Blobs.Reordered(merged.trim(), positions) : merged.trim();
  }
}
