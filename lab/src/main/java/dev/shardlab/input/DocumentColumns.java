package dev.shardlab.input;

import dev.shardlab.segment.Segment;
import org.apache.lucene.util.FixedBitSet;

/**
 * All the documents of a data set, in their order, as one segment.
 *
 * @param hasCountedIds whether the ids are 0, 1, 2 and so on
 */
public record DocumentColumns(Segment segment, boolean hasCountedIds) {
  /** How many top-level documents there are. */
  public int size() {
    FixedBitSet roots = segment.roots();
    return roots == null ? segment.docCount() : roots.cardinality();
  }
}
