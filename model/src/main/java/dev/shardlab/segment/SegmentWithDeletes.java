package dev.shardlab.segment;

import dev.shardlab.memory.SearchBudget;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A segment in a shard, with its deletions so far. The bit set is copied before it changes if a
 * snapshot shares it.
 */
final class SegmentWithDeletes implements DocLookup {
  private final Segment segment;
  private @Nullable FixedBitSet live;
  private int liveCount;
  private @Nullable IdTable ids;

  /** Not null for as long as {@link #live} is shared with a snapshot. */
  private @Nullable SegmentSnapshot frozen;

  SegmentWithDeletes(Segment segment, @Nullable IdTable ids) {
    this.segment = segment;
    this.ids = ids;
    this.liveCount = segment.docCount();
  }

  SegmentWithDeletes(SegmentSnapshot shared) {
    this.segment = shared.segment();
    this.live = shared.live();
    this.liveCount = shared.liveCount();
    this.frozen = shared;
  }

  Segment segment() {
    return segment;
  }

  int liveCount() {
    return liveCount;
  }

  int deletedCount() {
    return segment.docCount() - liveCount;
  }

  int[] liveDocs() {
    FixedBitSet bits = live;
    IntStream all = IntStream.range(0, segment.docCount());
    return (bits == null ? all : all.filter(bits::get)).toArray();
  }

  SegmentSnapshot freeze() {
    if (frozen == null) {
      frozen = SegmentSnapshot.of(segment, live);
    }
    return frozen;
  }

  @Override
  public int find(BytesRef id, int hash) {
    if (ids == null) {
      // From the cache, so that all the shards that share the segment build one table.
      ids = segment.idTable(SearchBudget.unlimited());
    }
    int root = ids.find(id, hash);
    return root >= 0 && (live == null || live.get(root)) ? root : -1;
  }

  @Override
  public DocVersion stamp(int root) {
    return new DocVersion(segment.version(root), segment.seqNo(root), segment.primaryTerm(root));
  }

  @Override
  public StoredDocument document(int root) {
    return segment.document(root);
  }

  @Override
  public void delete(int root) {
    if (live == null) {
      live = new FixedBitSet(segment.docCount());
      live.set(0, segment.docCount());
    } else if (frozen != null) {
      live = live.clone();
    }
    frozen = null;
    live.clear(segment.firstOf(root), root + 1);
    liveCount -= root + 1 - segment.firstOf(root);
  }
}
