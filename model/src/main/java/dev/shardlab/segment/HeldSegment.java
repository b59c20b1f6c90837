package dev.shardlab.segment;

import dev.shardlab.memory.SearchBudget;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** A segment in a shard, with its deletions so far. Those that a snapshot saw are never changed. */
final class HeldSegment implements Shelf {
  private final Segment segment;
  private @Nullable FixedBitSet live;
  private int liveCount;
  private @Nullable IdTable ids;

  /** Not null for as long as {@link #live} is shared with a snapshot. */
  private @Nullable LiveSegment frozen;

  HeldSegment(Segment segment, @Nullable IdTable ids) {
    this.segment = segment;
    this.ids = ids;
    this.liveCount = segment.docCount();
  }

  HeldSegment(LiveSegment shared) {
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

  LiveSegment freeze() {
    if (frozen == null) {
      frozen = LiveSegment.of(segment, live);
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
  public Stamp stamp(int root) {
    return new Stamp(segment.version(root), segment.seqNo(root), segment.primaryTerm(root));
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
