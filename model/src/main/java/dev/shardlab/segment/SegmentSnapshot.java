package dev.shardlab.segment;

import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** A segment and which of its documents were alive at one moment. Null stands for all of them. */
record SegmentSnapshot(
    Segment segment,
    @Nullable FixedBitSet live,
    @Nullable FixedBitSet liveRoots,
    int liveCount,
    int liveRootCount) {

  static SegmentSnapshot of(Segment segment, @Nullable FixedBitSet live) {
    FixedBitSet liveRoots = segment.roots();
    if (liveRoots == null) {
      liveRoots = live;
    } else if (live != null) {
      liveRoots = liveRoots.clone();
      liveRoots.and(live);
    }
    return new SegmentSnapshot(
        segment, live, liveRoots, count(segment, live), count(segment, liveRoots));
  }

  private static int count(Segment segment, @Nullable FixedBitSet docs) {
    return docs == null ? segment.docCount() : docs.cardinality();
  }
}
