package dev.shardlab.aggregation.terms;

import com.carrotsearch.hppc.LongHashSet;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Segment;
import org.jspecify.annotations.Nullable;

/** Another source's terms, without those that the same top-level document has had before. */
final class OncePerRoot implements TermSource {
  private final TermSource source;
  private final ShardContext shard;
  private final RowBlock kept = new RowBlock();
  private final LongHashSet seen = new LongHashSet();
  private @Nullable Segment lastSegment;
  private int lastRoot;

  OncePerRoot(TermSource source, ShardContext shard) {
    this.source = source;
    this.shard = shard;
  }

  @Override
  public RowBlock read(RowBlock block) {
    RowBlock rows = source.read(block);
    long[] terms = source.terms();
    Segment segment = shard.reader().segment(block.segment());
    kept.clear(block.segment(), block.bucketLimit());
    kept.markRepeats();
    for (int row = 0; row < rows.count(); row++) {
      int root = segment.rootOf(rows.docs()[row]);
      if (root != lastRoot || !segment.equals(lastSegment)) {
        seen.clear();
        lastRoot = root;
        lastSegment = segment;
      }
      if (seen.add(terms[row])) {
        terms[kept.count()] = terms[row];
        kept.add(rows.docs()[row], rows.buckets()[row]);
      }
    }
    return kept;
  }

  @Override
  public long[] terms() {
    return source.terms();
  }

  @Override
  public long min() {
    return source.min();
  }

  @Override
  public long max() {
    return source.max();
  }

  @Override
  public int compare(long left, long right) {
    return source.compare(left, right);
  }

  @Override
  public Object key(long term) {
    return source.key(term);
  }

  @Override
  public KeyStyle style() {
    return source.style();
  }
}
