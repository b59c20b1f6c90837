package dev.shardlab.query.plan;

import dev.shardlab.fielddata.DocSet;
import dev.shardlab.fielddata.FieldData;

/** The documents with any value. */
public record FieldExists(String path) implements LookupPlan {
  @Override
  public DocSet docSet(FieldData data) {
    return data.present();
  }

  @Override
  public int usesBeforeCaching() {
    return NEVER_CACHED;
  }
}
