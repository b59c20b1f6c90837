package dev.shardlab.segment;

import dev.shardlab.column.Blobs;
import dev.shardlab.column.Column;
import dev.shardlab.mapping.Mapping;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds shards from segments and joins shards into one segment, for experiments that need no
 * writes.
 */
public final class ShardAssembler {
  private ShardAssembler() {}

  /** A shard that holds just these segments, each sorted as the index asks. */
  public static Snapshot of(String indexName, int shard, Mapping mapping, List<Segment> segments) {
    List<SegmentSnapshot> parts =
        segments.stream()
            .filter(segment -> segment.docCount() > 0)
            .map(
                segment ->
                    mapping.indexSort().isEmpty()
                        ? segment
                        : SegmentSorter.sort(segment, mapping.indexSort()))
            .map(segment -> SegmentSnapshot.of(segment, null))
            .toList();
    return new Snapshot(
        IndexIdentity.of(indexName),
        shard,
        mapping,
        1,
        SegmentOrder.of(mapping).arrange(parts),
        null);
  }

  /**
   * The live documents of these shards, one shard after another, as one segment. A column is joined
   * only when it is first read.
   */
  public static Segment join(List<Snapshot> shards) {
    return join(shards.stream().flatMap(shard -> shard.parts().stream()));
  }

  static Segment joinSegments(List<Segment> segments) {
    return join(segments.stream().map(segment -> SegmentSnapshot.of(segment, null)));
  }

  private static Segment join(Stream<SegmentSnapshot> all) {
    List<SegmentWithDeletes> parts =
        all.map(SegmentWithDeletes::new).filter(part -> part.liveCount() > 0).toList();
    List<Segment> segments = parts.stream().map(SegmentWithDeletes::segment).toList();
    List<int[]> docs = parts.stream().map(SegmentWithDeletes::liveDocs).toList();
    int[] starts = new int[parts.size() + 1];
    for (int part = 0; part < parts.size(); part++) {
      starts[part + 1] = Math.addExact(starts[part], docs.get(part).length);
    }
    return new Segment(
        starts[parts.size()],
        segments.stream().flatMap(part -> part.paths().stream()).collect(Collectors.toSet()),
        path -> Column.merge(segments.stream().map(part -> part.column(path)).toList(), docs),
        joined(segments.stream().map(Segment::ids).toList(), docs, starts),
        joined(segments.stream().map(Segment::sources).toList(), docs, starts));
  }

  private static Blobs joined(List<Blobs> parts, List<int[]> docs, int[] starts) {
    return doc -> {
      int found = Arrays.binarySearch(starts, doc);
      int part = found < 0 ? -found - 2 : found;
      return parts.get(part).get(docs.get(part)[doc - starts[part]]);
    };
  }
}
