package dev.shardlab.query;

import dev.shardlab.segment.Snapshot;
import org.apache.lucene.util.FixedBitSet;

/** Plans that treat every document alike. */
public enum MatchAllOrNone implements Plan {
  ALL,
  NONE;

  public static MatchAllOrNone of(boolean matches) {
    return matches ? ALL : NONE;
  }

  @Override
  public FixedBitSet docs(ShardContext context, int segment) {
    FixedBitSet docs = new FixedBitSet(context.reader().segment(segment).docCount());
    if (this == ALL) {
      docs.set(0, docs.length());
    }
    return docs;
  }

  @Override
  public boolean readsEachMatch(Snapshot snapshot) {
    return false;
  }

  @Override
  public int usesBeforeCaching() {
    return NEVER_CACHED;
  }
}
