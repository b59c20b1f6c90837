package dev.shardlab.query.plan;

import dev.shardlab.fielddata.FieldData;
import org.apache.lucene.util.FixedBitSet;

/** The documents with any value. */
public record FieldExists(String path) implements ColumnPlan {
  @Override
  public FixedBitSet docs(FieldData data) {
    return data.column().present();
  }

  @Override
  public int usesBeforeCaching() {
    return NEVER_CACHED;
  }
}
