package dev.shardlab.query.plan;

import dev.shardlab.fielddata.FieldData;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;

/** Terms from a list. */
public record TermSet(String path, List<BytesRef> terms) implements ColumnPlan {
  @Override
  public FixedBitSet docs(FieldData data) {
    return data.anyOf(
        terms.stream()
            .mapToLong(data.column().dictionary()::find)
            .filter(found -> found >= 0)
            .sorted()
            .toArray());
  }

  @Override
  public int usesBeforeCaching() {
    return USES_IF_COSTLY;
  }
}
