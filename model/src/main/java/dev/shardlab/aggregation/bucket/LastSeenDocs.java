package dev.shardlab.aggregation.bucket;

import org.apache.lucene.util.ArrayUtil;

/**
 * Tells whether an owner sees a document for the first time. One that comes after a later one does
 * not count.
 */
final class LastSeenDocs {
  /** For each owner, the segment and the document that it last met, plus one. */
  private long[] last = {};

  boolean isFirst(int segment, int doc, int owner) {
    if (owner >= last.length) {
      last = ArrayUtil.grow(last, owner + 1);
    }
    long place = ((long) segment << Integer.SIZE) + doc + 1;
    boolean first = last[owner] < place || last[owner] >>> Integer.SIZE != segment;
    if (first) {
      last[owner] = place;
    }
    return first;
  }
}
