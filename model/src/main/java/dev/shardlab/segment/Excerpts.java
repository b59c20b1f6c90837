package dev.shardlab.segment;

import dev.shardlab.column.Blobs;
import dev.shardlab.column.Column;
import dev.shardlab.mapping.MetaFields;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Sends documents to another JVM one column at a time, and only the columns that are read there.
 */
public final class Excerpts {
  private Excerpts() {}

  /** The names of the columns that any of a shard's segments has. */
  public static Set<String> paths(Snapshot shard) {
    return shard.segments().stream()
        .flatMap(segment -> segment.paths().stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /**
   * These top-level documents with their nested ones, holding nothing but one part.
   *
   * @param part a column's path, {@code _id} or {@code _source}; null for none
   */
  public static Segment of(Segment whole, int[] rootDocs, @Nullable String part) {
    int[] docs = whole.withNested(rootDocs);
    Map<String, Column> columns = new HashMap<>();
    for (String path : whole.paths()) {
      if (path.equals(part) || path.equals(MetaFields.NESTED_PATH)) {
        // Unlike gathering, this leaves out the terms of other documents.
        columns.put(path, Column.merge(List.of(whole.column(path)), List.of(docs)));
      }
    }
    return Segment.of(
        docs.length,
        columns,
        MetaFields.ID.equals(part) ? new Blobs.Reordered(whole.ids(), docs) : Blobs.NONE,
        MetaFields.SOURCE.equals(part) ? new Blobs.Reordered(whole.sources(), docs) : Blobs.NONE);
  }

  /**
   * Excerpts one after another, as a segment that fetches each part when it is first read.
   *
   * @param bare the excerpts without any part
   */
  public static Segment join(
      List<Segment> bare, Set<String> paths, Function<String, List<Segment>> fetch) {
    Segment outline = ShardAssembler.joinSegments(bare);
    Function<String, Segment> part = name -> ShardAssembler.joinSegments(fetch.apply(name));
    Map<String, Segment> fetched = new ConcurrentHashMap<>();
    Function<String, Segment> kept = name -> fetched.computeIfAbsent(name, part);
    return new Segment(
        outline.docCount(),
        paths,
        path -> (path.equals(MetaFields.NESTED_PATH) ? outline : part.apply(path)).column(path),
        doc -> kept.apply(MetaFields.ID).ids().get(doc),
        doc -> kept.apply(MetaFields.SOURCE).sources().get(doc));
  }
}
