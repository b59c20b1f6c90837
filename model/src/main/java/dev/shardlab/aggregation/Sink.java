package dev.shardlab.aggregation;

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
}
