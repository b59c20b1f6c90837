package dev.shardlab.query.plan;

import dev.shardlab.fielddata.FieldData;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;

/** Stored longs from a list in ascending order. */
public record ValueSet(String path, List<Long> values) implements ColumnPlan {
  @Override
  public FixedBitSet docs(FieldData data) {
    return data.anyOf(values.stream().mapToLong(Long::longValue).toArray());
  }

  @Override
  public int usesBeforeCaching() {
    return USES_IF_COSTLY;
  }
}
