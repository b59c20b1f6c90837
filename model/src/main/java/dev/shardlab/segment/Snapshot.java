package dev.shardlab.segment;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.fielddata.FieldDataCache;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.settings.Settings;
import java.util.List;
import java.util.SortedMap;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A shard as one refresh left it. Immutable, and safe to share between threads. Callers must not
 * change the bit sets that it hands out.
 */
public final class Snapshot {
  private final IndexIdentity index;
  private final int shard;
  private final Mapping mapping;
  private final long generation;

  private final List<SegmentSnapshot> parts;
  private final List<Segment> segments;
  private final FieldDataCache cache;
  private final long docCount;
  private final long liveCount;

  Snapshot(
      IndexIdentity index,
      int shard,
      Mapping mapping,
      long generation,
      List<SegmentSnapshot> parts,
      @Nullable FieldDataCache inherited) {
    this.docCount = parts.stream().mapToLong(part -> part.segment().docCount()).sum();
    this.liveCount = parts.stream().mapToLong(SegmentSnapshot::liveCount).sum();
    this.cache = inherited != null ? inherited : new FieldDataCache(liveCount);

    this.index = index;
    this.shard = shard;
    this.mapping = mapping;
    this.generation = generation;
    this.parts = List.copyOf(parts);
    this.segments = parts.stream().map(SegmentSnapshot::segment).toList();
  }

  public String indexName() {
    return index.name();
  }

  public IndexIdentity index() {
    return index;
  }

  public int shard() {
    return shard;
  }

  public Mapping mapping() {
    return mapping;
  }

  /**
   * The field that a search finds at this path. Unlike the mapping, it refuses a field that was not
   * loaded.
   */
  public @Nullable Field field(String path) {
    if (mapping.runtimeField(path) == null) {
      mapping.loaded().require(path);
    }
    return mapping.field(path);
  }

  /** The same for {@link Mapping#matching}. */
  public SortedMap<String, Field> fieldsMatching(String pattern) {
    if (mapping.runtimeField(pattern) == null) {
      mapping.loaded().require(pattern);
    }
    return mapping.matching(pattern);
  }

  public Settings settings() {
    return mapping.settings();
  }

  /** Grows whenever a refresh or a merge changes the segments or their live documents. */
  public long generation() {
    return generation;
  }

  /** In the order in which a search visits them. None is empty. */
  public List<Segment> segments() {
    return segments;
  }

  /** The documents not deleted, nested ones included, or null if that is all of them. */
  public @Nullable FixedBitSet live(int segment) {
    return parts.get(segment).live();
  }

  /** The top-level documents not deleted, or null if that is every document of the segment. */
  public @Nullable FixedBitSet liveRoots(int segment) {
    return parts.get(segment).liveRoots();
  }

  /** The nested documents at this path, deleted ones included, or null if there are none. */
  public @Nullable FixedBitSet nested(int segment, String path) {
    return segments.get(segment).nested(path);
  }

  /** What a search for everything would count. */
  public long rootCount() {
    return parts.stream().mapToLong(SegmentSnapshot::liveRootCount).sum();
  }

  /** The index's {@code docs.count}, which includes nested documents. */
  public long liveCount() {
    return liveCount;
  }

  /** With the deleted documents. */
  public long docCount() {
    return docCount;
  }

  /** The index's {@code docs.deleted}: deleted or replaced, and not merged away yet. */
  public long deletedCount() {
    return docCount - liveCount;
  }

  /** As {@link Mapping#withRuntimeFields}. */
  public Snapshot withRuntimeFields(JsonNode definitions) {
    return definitions.isEmpty() ? this : withMapping(mapping.withRuntimeFields(definitions));
  }

  public Snapshot withMapping(Mapping other) {
    return new Snapshot(index, shard, other, generation, parts, cache);
  }

  public Snapshot withIndex(IndexIdentity other) {
    return new Snapshot(other, shard, mapping, generation, parts, cache);
  }

  /** What searches have built over all of its segments, such as global ordinals. */
  public FieldDataCache cache() {
    return cache;
  }

  /** Drops all that searches have built from it and from its segments. */
  public void clearFieldData() {
    cache.clear();
    segments.forEach(segment -> segment.cache().clear());
  }

  List<SegmentSnapshot> parts() {
    return parts;
  }
}
