package dev.shardlab.query.plan;

import dev.shardlab.column.Column;
import org.apache.lucene.util.FixedBitSet;

/** The documents with any value. */
public record Present(String path) implements ColumnPlan {
  @Override
  public FixedBitSet docs(Column column) {
    return column.present();
  }

  @Override
  public int usesBeforeCaching() {
    return NEVER_CACHED;
  }
}
