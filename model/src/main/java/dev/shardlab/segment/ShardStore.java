package dev.shardlab.segment;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.document.DocumentParser;
import dev.shardlab.document.ParsedDocument;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.memory.HeapFull;
import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.segment.WriteResult.Outcome;
import dev.shardlab.segment.WriteResult.Written;
import dev.shardlab.settings.Setting;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * One shard's documents. Mutable, and confined to its owner; searches read its {@link Snapshot}s. A
 * write that throws has changed nothing. Given the same writes in the same order, two stores assign
 * the same versions and sequence numbers.
 */
public final class ShardStore {
  /** Fewer segments are asked for an id about as quickly as the filter is. */
  private static final int SEGMENTS_FOR_ID_FILTER = 4;

  private record Location(DocLookup lookup, int root) {}

  private final int shard;
  private final Tombstones tombstones;
  private final MemoryBreaker breaker;
  private final List<SegmentWithDeletes> segments = new ArrayList<>();
  private Rules rules;
  private SegmentOrder order;
  private long primaryTerm = 1;
  private long nextSeqNo;

  private WriteBuffer buffer = new WriteBuffer(primaryTerm);
  private Snapshot snapshot;
  private boolean changed;
  private boolean hasReadUnrefreshed;
  private Effort effort = new Effort();
  private long uncountedWrites;

  /** Covers every segment. Null until a look-up wants it, and again once it is full. */
  private @Nullable IdFilter sealedIds;

  /** The clock only times how long deletes are remembered. */
  public ShardStore(String indexName, int shard, Mapping mapping, InstantSource clock) {
    this(indexName, shard, mapping, clock, MemoryBreaker.NONE);
  }

  /** A merge that is not forced waits until the breaker has room for it. */
  public ShardStore(
      String indexName, int shard, Mapping mapping, InstantSource clock, MemoryBreaker breaker) {
    this.breaker = breaker;

    this.shard = shard;
    this.tombstones = new Tombstones(clock);
    this.rules = Rules.of(mapping);
    this.order = SegmentOrder.of(mapping);
    this.snapshot = new Snapshot(IndexIdentity.of(indexName), shard, mapping, 0, List.of(), null);
  }

  public Mapping mapping() {
    return snapshot.mapping();
  }

  /**
   * Takes a new mapping or new settings. The snapshot shows them at once, and keeps its generation.
   */
  public void update(Mapping mapping) {
    rules = Rules.of(mapping);
    snapshot = snapshot.withMapping(mapping);
  }

  /** Adds or replaces a document. The source is copied, so it may be a slice of a bulk body. */
  public WriteResult index(
      String id, @Nullable String routing, BytesRef source, WriteCondition condition) {
    ParsedDocument document = rules.parser().parse(id, routing, source);
    JsonNode update = document.mappingUpdate();
    if (update != null) {
      return new WriteResult.NeedsMapping(update);
    }
    BytesRef key = new BytesRef(id);
    int hash = IdTable.hash(key);
    Location old = locate(key, hash);
    DocVersion stamp = supersede(id, old, condition);
    tombstones.remove(id);
    buffer.add(key, hash, routing, document, rules.keptSource().apply(source), stamp);
    if (buffer.isFull()) {
      flush();
    }
    return written(old == null ? Outcome.CREATED : Outcome.UPDATED, stamp);
  }

  /** As in the engines, deleting what is not there still takes a version and a sequence number. */
  public Written delete(String id, WriteCondition condition) {
    Location old = locate(id);
    DocVersion stamp = supersede(id, old, condition);
    tombstones.add(id, stamp);
    buffer.addTombstone(stamp);
    if (buffer.isFull()) {
      flush();
    }
    return written(old == null ? Outcome.NOT_FOUND : Outcome.DELETED, stamp);
  }

  /**
   * The document as last written. As in the engines, the first get of an unrefreshed one ends the
   * segment.
   */
  public @Nullable StoredDocument get(String id) {
    Location found = locate(id);
    if (found != null && found.lookup() instanceof WriteBuffer && !hasReadUnrefreshed) {
      hasReadUnrefreshed = true;
      flush();
      found = locate(id);
    }
    return found == null ? null : found.lookup().document(found.root());
  }

  /** Adds a ready-made segment, whose ids the shard must not hold. A refresh makes it visible. */
  public void adopt(Segment segment) {
    flush();
    add(new SegmentWithDeletes(segment, null));
    nextSeqNo += segment.docCount();
    changed = true;
  }

  /** Everything written so far, refreshed or not. It ends the segment that is being written. */
  public ShardImage image() {
    flush();
    return new ShardImage(
        segments.stream().map(SegmentWithDeletes::freeze).toList(),
        tombstones.all(),
        nextSeqNo,
        order);
  }

  /** Replaces all that the store holds, and refreshes. */
  public void restore(ShardImage image) {
    segments.clear();
    sealedIds = null;
    image.parts.forEach(part -> segments.add(new SegmentWithDeletes(part)));
    tombstones.replaceWith(image.tombstones);
    buffer = new WriteBuffer(primaryTerm);
    nextSeqNo = image.nextSeqNo;

    order = image.order;
    changed = true;
    refresh();
  }

  /** Numbers later writes with a new primary term. */
  public void startTerm(long term) {
    if (term == primaryTerm) {
      return;
    }
    primaryTerm = term;
    flush();
    buffer = new WriteBuffer(term);
  }

  /** The snapshot shows the new names at once, and keeps its generation. */
  public void identify(IndexIdentity index) {
    if (!index.equals(snapshot.index())) {
      snapshot = snapshot.withIndex(index);
    }
  }

  /** Whether a refresh would have anything to show. */
  public boolean hasUnrefreshedWrites() {
    return changed;
  }

  /** What the last refresh made visible. */
  public Snapshot snapshot() {
    return snapshot;
  }

  /** Makes all writes visible. If there were none, the snapshot stays the same object. */
  public Snapshot refresh() {
    if (changed) {
      flush();
      changed = false;
      List<SegmentSnapshot> parts =
          order.arrange(segments.stream().map(SegmentWithDeletes::freeze).toList());
      snapshot =
          new Snapshot(snapshot.index(), shard, mapping(), snapshot.generation() + 1, parts, null);
      loadEagerOrdinals();
    }
    return snapshot;
  }

  /** Merges down to at most this many segments, drops deleted documents, and refreshes. */
  public Snapshot forceMerge(int maxSegments) {
    flush();
    mergeWhile(held -> MergePolicy.forced(held, Math.max(1, maxSegments)));
    sealedIds = null;
    return refresh();
  }

  /** About how much more heap {@link #forceMerge} takes while it runs. */
  public long bytesToForceMerge(int maxSegments) {
    flush();
    return SegmentMerger.bytesNeeded(MergePolicy.forced(segments, Math.max(1, maxSegments)));
  }

  /** The work of the writes, refreshes and merges since the last call. */
  public Effort takeEffort() {
    Effort taken = effort;
    taken.add(Effort.Unit.INDEXED, uncountedWrites);
    effort = new Effort();
    uncountedWrites = 0;
    return taken;
  }

  /** If memory is short they are left to the first search, since a refresh must not fail. */
  private void loadEagerOrdinals() {
    SearchBudget budget = new SearchBudget(() -> false, () -> false, breaker);
    try {
      rules
          .eagerFields()
          .forEach(new ShardReader(snapshot, budget, Shortcuts.AUTOMATIC, effort)::ordinals);
    } catch (HeapFull e) {
      snapshot.cache().clear();
    }
  }

  private @Nullable Location locate(String id) {
    BytesRef key = new BytesRef(id);
    return locate(key, IdTable.hash(key));
  }

  private @Nullable Location locate(BytesRef id, int hash) {
    if (sealedIds == null && segments.size() >= SEGMENTS_FOR_ID_FILTER) {
      sealedIds = new IdFilter(segments);
    }
    int oldest = sealedIds == null || sealedIds.mayHold(hash) ? 0 : segments.size();
    for (int next = segments.size(); next >= oldest; next--) {
      DocLookup lookup = next == segments.size() ? buffer : segments.get(next);
      int root = lookup.find(id, hash);
      if (root >= 0) {
        return new Location(lookup, root);
      }
    }
    return null;
  }

  /** Checks the condition, and only then removes the old document and numbers the write. */
  private DocVersion supersede(String id, @Nullable Location old, WriteCondition condition) {
    DocVersion last =
        old == null ? tombstones.find(id, rules.deleteMemory()) : old.lookup().stamp(old.root());
    long version = Versions.next(condition, id, last, old != null);
    if (old != null) {
      old.lookup().delete(old.root());
    }
    changed = true;
    uncountedWrites++;
    return new DocVersion(version, nextSeqNo++, primaryTerm);
  }

  private static Written written(Outcome outcome, DocVersion stamp) {
    return new Written(outcome, stamp.version(), stamp.seqNo(), stamp.primaryTerm());
  }

  private void flush() {
    if (!buffer.isEmpty()) {
      effort.add(Effort.Unit.FLUSHES, 1);
      add(buffer.seal());
      buffer = new WriteBuffer(primaryTerm);
    }

    mergeWhile(held -> ifAffordable(MergePolicy.tiered(held, rules.segmentsPerTier())));
  }

  private List<SegmentWithDeletes> ifAffordable(List<SegmentWithDeletes> parts) {
    return parts.isEmpty() || breaker.hasRoom(SegmentMerger.bytesNeeded(parts)) ? parts : List.of();
  }

  /** As in the engines, a segment whose documents are all deleted stays until it is merged. */
  private void add(SegmentWithDeletes held) {
    SegmentWithDeletes sorted = sorted(held);
    if (sealedIds != null && sealedIds.hasRoomFor(sorted.segment())) {
      sealedIds.add(sorted.segment());
    } else {
      sealedIds = null;
    }
    if (sorted.segment().docCount() > 0) {
      segments.add(sorted);
    }
  }

  private void mergeWhile(UnaryOperator<List<SegmentWithDeletes>> policy) {
    List<SegmentWithDeletes> parts = policy.apply(segments);
    while (!parts.isEmpty()) {
      if (parts.stream().anyMatch(part -> part.liveCount() > 0)) {
        SegmentWithDeletes merged =
            sorted(new SegmentWithDeletes(SegmentMerger.merge(parts), null));
        segments.set(segments.indexOf(parts.get(0)), merged);
        effort.add(Effort.Unit.MERGED, merged.segment().docCount());
      }
      segments.removeAll(parts);

      changed = true;
      parts = policy.apply(segments);
    }
  }

  private SegmentWithDeletes sorted(SegmentWithDeletes held) {
    if (mapping().indexSort().isEmpty()) {
      return held;
    }
    Segment live = held.deletedCount() == 0 ? held.segment() : SegmentMerger.merge(List.of(held));
    effort.add(Effort.Unit.SORTED, live.docCount());
    return new SegmentWithDeletes(SegmentSorter.sort(live, mapping().indexSort()), null);
  }

  /** What the mapping and the settings say about writing, worked out once. */
  private record Rules(
      DocumentParser parser,
      UnaryOperator<BytesRef> keptSource,
      Duration deleteMemory,
      int segmentsPerTier,
      List<Field> eagerFields) {

    static Rules of(Mapping mapping) {
      return new Rules(
          new DocumentParser(mapping),
          keptSource(mapping),
          mapping.settings().duration(Setting.GC_DELETES),
          MergePolicy.segmentsPerTier(mapping),
          mapping.fields().values().stream()
              .filter(field -> field.hasEagerGlobalOrdinals() && field.hasDocValues())
              .toList());
    }

    private static UnaryOperator<BytesRef> keptSource(Mapping mapping) {
      BytesRef nothing = new BytesRef();
      if (!mapping.isSourceEnabled() || !mapping.loaded().hasSource()) {
        return source -> nothing;
      }
      SourceFilter filter = SourceFilter.of(mapping.sourceIncludes(), mapping.sourceExcludes());
      return filter.keepsEverything()
          ? UnaryOperator.identity()
          : source -> new BytesRef(filter.apply(BytesRef.deepCopyOf(source).bytes));
    }
  }
}
