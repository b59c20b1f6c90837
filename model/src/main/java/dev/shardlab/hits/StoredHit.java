package dev.shardlab.hits;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.json.SourcePaths;
import dev.shardlab.query.plan.NestedDocs;
import dev.shardlab.segment.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** A document that is being fetched. Its source is read once, and only if something needs it. */
final class StoredHit {
  /** One step down to a nested document: the {@code offset}th object at {@code path}. */
  private record Level(String path, String relativePath, int offset) {}

  private final Snapshot shard;
  private final int segment;
  private final int doc;
  private final List<Level> levels = new ArrayList<>();
  private @Nullable ObjectNode source;

  StoredHit(Snapshot shard, int segment, int doc) {
    this.shard = shard;
    this.segment = segment;
    this.doc = doc;
    for (String path = NestedDocs.pathOf(shard, segment, doc);
        path != null;
        path = shard.mapping().nestedParent(path)) {
      levels.add(0, level(path));
    }
  }

  int segment() {
    return segment;
  }

  int doc() {
    return doc;
  }

  /** Null for a top-level document. */
  @Nullable String nestedPath() {
    return levels.isEmpty() ? null : levels.get(levels.size() - 1).path();
  }

  /** What the paths of its fields start with. */
  String prefix() {
    return levels.isEmpty() ? "" : nestedPath() + ".";
  }

  /** Adds {@code _nested} to a nested document's hit. */
  void showNesting(ObjectNode hit) {
    ObjectNode into = hit;
    for (Level level : levels) {
      into =
          into.putObject("_nested")
              .put("field", level.relativePath())
              .put("offset", level.offset());
    }
  }

  /** Its own object, for a nested document. Null if the index keeps no source. */
  @Nullable ObjectNode source() {
    if (source == null) {
      shard.mapping().loaded().requireSource();
      byte[] bytes = shard.segments().get(segment).source(doc);
      source = bytes == null ? null : descend(SourceFilter.tree(bytes));
    }
    return source;
  }

  private ObjectNode descend(ObjectNode root) {
    JsonNode object = root;
    for (Level level : levels) {
      object =
          SourcePaths.values(object, level.relativePath()).stream()
              .filter(JsonNode::isObject)
              .skip(level.offset())
              .findFirst()
              .orElseGet(Json::object);
    }
    return (ObjectNode) object;
  }

  private Level level(String path) {
    String above = shard.mapping().nestedParent(path);
    int own = NestedDocs.ancestor(shard, segment, doc, path);
    int first =
        NestedDocs.firstDescendant(shard, segment, NestedDocs.ancestor(shard, segment, doc, above));
    FixedBitSet siblings = Objects.requireNonNull(shard.nested(segment, path));
    int offset = (int) IntStream.range(first, own).filter(siblings::get).count();
    return new Level(path, above == null ? path : path.substring(above.length() + 1), offset);
  }
}
