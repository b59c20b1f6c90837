package dev.shardlab.segment;

import dev.shardlab.column.Blobs;
import dev.shardlab.column.Column;
import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.mapping.MetaFields;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/**
 * Makes the shard that indexing some documents one by one and then refreshing would leave, from
 * columns that hold them already. The documents must have no source and no id twice.
 */
public final class ShardImages {
  private ShardImages() {}

  /**
   * A shard of these top-level documents, in this order. A column is gathered when it is first
   * read.
   */
  public static ShardImage of(Mapping mapping, Segment all, int[] rootDocs) {
    int[] docs = all.withNested(rootDocs);
    // The terms of other shards must go, because some searches go by the number of terms.
    Segment shard =
        new Segment(
            docs.length,
            all.paths(),
            path ->
                docs.length == all.docCount()
                    ? all.column(path)
                    : all.column(path).gather(docs).withoutUnusedTerms(),
            new Blobs.Reordered(all.ids(), docs),
            Blobs.NONE);
    List<SegmentSnapshot> parts = new ArrayList<>();
    int first = 0;
    int written = 0;
    for (SegmentWithDeletes outline : outline(shard, MergePolicy.segmentsPerTier(mapping))) {
      Segment part = part(shard, first, outline.liveCount(), written);
      parts.add(
          SegmentSnapshot.of(
              mapping.indexSort().isEmpty() ? part : SegmentSorter.sort(part, mapping.indexSort()),
              null));
      first += part.docCount();
      written += parts.get(parts.size() - 1).liveRootCount();
    }
    return new ShardImage(parts, Map.of(), rootDocs.length, SegmentOrder.of(mapping));
  }

  /** Segments without columns, of the sizes that flushes and merges would give. */
  private static List<SegmentWithDeletes> outline(Segment shard, int perTier) {
    List<SegmentWithDeletes> segments = new ArrayList<>();
    for (int first = 0, end; first < shard.docCount(); first = end) {
      end = shard.rootOf(Math.min(first + WriteBuffer.FULL_DOCS, shard.docCount()) - 1) + 1;
      segments.add(withoutColumns(end - first));
      for (var run = MergePolicy.tiered(segments, perTier);
          !run.isEmpty();
          run = MergePolicy.tiered(segments, perTier)) {
        segments.set(
            segments.indexOf(run.get(0)),
            withoutColumns(run.stream().mapToInt(SegmentWithDeletes::liveCount).sum()));
        segments.removeAll(run);
      }
    }
    return segments;
  }

  private static SegmentWithDeletes withoutColumns(int docCount) {
    return new SegmentWithDeletes(Segment.of(docCount, Map.of(), 0), null);
  }

  /**
   * @param written how many top-level documents come before it
   */
  private static Segment part(Segment shard, int first, int docCount, int written) {
    Set<String> paths = new HashSet<>(shard.paths());
    paths.addAll(List.of(MetaFields.VERSION, MetaFields.SEQ_NO));
    return new Segment(
        docCount,
        paths,
        path ->
            switch (path) {
              case MetaFields.VERSION -> numbers(shard, first, docCount, position -> 1);
              case MetaFields.SEQ_NO ->
                  numbers(shard, first, docCount, position -> written + position);
              default -> shard.column(path).slice(first, docCount);
            },
        doc -> shard.ids().get(first + doc),
        Blobs.NONE);
  }

  /** Numbers a part's top-level documents by position. A nested one shares its root's number. */
  private static Column numbers(Segment shard, int first, int docCount, IntUnaryOperator numberAt) {
    ColumnBuilder column = new ColumnBuilder();
    for (int doc = 0, position = 0; doc < docCount; position++) {
      for (int root = shard.rootOf(first + doc) - first; doc <= root; doc++) {
        column.add(doc, numberAt.applyAsInt(position));
      }
    }
    return column.build(docCount);
  }
}
