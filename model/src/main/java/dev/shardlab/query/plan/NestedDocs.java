package dev.shardlab.query.plan;

import dev.shardlab.segment.Snapshot;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Where nested documents are: each comes after its own descendants, and before its parent. */
public final class NestedDocs {
  private NestedDocs() {}

  /** The nested path of a document, or null for a top-level one. */
  public static @Nullable String pathOf(Snapshot shard, int segment, int doc) {
    for (String path : shard.mapping().nestedPaths()) {
      FixedBitSet docs = shard.nested(segment, path);
      if (docs != null && docs.get(doc)) {
        return path;
      }
    }
    return null;
  }

  /** The document at a nested path, or at the top if that is null, that holds this one. */
  public static int ancestor(Snapshot shard, int segment, int doc, @Nullable String path) {
    FixedBitSet level =
        path == null ? shard.segments().get(segment).roots() : shard.nested(segment, path);
    return level == null ? doc : level.nextSetBit(doc);
  }

  /**
   * All documents at any one path below {@code parent} lie from here up to it. The engines look no
   * further.
   */
  public static int firstDescendant(Snapshot shard, int segment, int parent) {
    String path = pathOf(shard, segment, parent);
    FixedBitSet siblings = path == null ? null : shard.nested(segment, path);
    if (siblings == null) {
      return shard.segments().get(segment).firstOf(parent);
    }
    return parent == 0 ? 0 : siblings.prevSetBit(parent - 1) + 1;
  }
}
