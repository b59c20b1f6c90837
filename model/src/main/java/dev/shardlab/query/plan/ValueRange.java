package dev.shardlab.query.plan;

import dev.shardlab.column.Column;
import dev.shardlab.segment.Snapshot;
import org.apache.lucene.util.FixedBitSet;

/** Stored longs between two bounds, both included. */
public record ValueRange(String path, long from, long to) implements ColumnPlan {
  @Override
  public FixedBitSet docs(Column column) {
    return column.between(from, to);
  }

  /** On a sorted index, {@link Column#between} takes or skips all but two stretches whole. */
  @Override
  public boolean readsEachMatch(Snapshot snapshot) {
    return snapshot.mapping().indexSort().stream()
        .limit(1)
        .noneMatch(key -> key.field().path().equals(path));
  }
}
