package dev.shardlab.aggregation;

import dev.shardlab.segment.Effort;
import org.apache.lucene.util.FixedBitSet;

/** Takes documents, a block at a time. */
public interface Sink {
  /** Adds each of the block's documents to its bucket. The block is reused after the call. */
  void collect(Block block);

  /**
   * Adds every document of a segment to bucket 0 without a scan, if it can.
   *
   * @return false to be given the segment's blocks instead
   */
  default boolean collectSegment(int segment) {
    return false;
  }

  /** The same for the documents of a set that holds at least three quarters of the segment. */
  default boolean collectMost(int segment, FixedBitSet docs) {
    return false;
  }

  /** What each document that it is given counts as. */
  default Effort.Unit rowUnit() {
    return Effort.Unit.COLLECTED;
  }

  /** The same for a segment that it took whole: a real engine scans most of those all the same. */
  default Effort.Unit wholeSegmentUnit(int segment) {
    return rowUnit();
  }

  /** Whether it can tell, without reading them, that a block of matches would change nothing. */
  default boolean skips(Block block) {
    return false;
  }
}
