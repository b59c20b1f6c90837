package dev.shardlab.query.plan;

import dev.shardlab.column.Column;
import org.apache.lucene.util.FixedBitSet;

/** Stored longs between two bounds, both included. */
public record ValueRange(String path, long from, long to) implements ColumnPlan {
  @Override
  public FixedBitSet docs(Column column) {
    return column.between(from, to);
  }
}
