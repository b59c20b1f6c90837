package dev.shardlab.query.plan;

import dev.shardlab.fielddata.DocSet;
import dev.shardlab.fielddata.FieldData;
import java.util.List;

/** Stored longs from a list in ascending order. */
public record ValueSet(String path, List<Long> values) implements LookupPlan {
  @Override
  public DocSet docSet(FieldData data) {
    return data.anyOf(values.stream().mapToLong(Long::longValue).toArray());
  }

  @Override
  public int usesBeforeCaching() {
    return USES_IF_COSTLY;
  }
}
