package dev.shardlab.query.plan;

import dev.shardlab.column.Column;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;

/** Terms from a list. */
public record TermSet(String path, List<BytesRef> terms) implements ColumnPlan {
  @Override
  public FixedBitSet docs(Column column) {
    return column.anyOf(
        terms.stream()
            .mapToLong(column.dictionary()::find)
            .filter(found -> found >= 0)
            .sorted()
            .toArray());
  }

  @Override
  public int usesBeforeCaching() {
    return USES_IF_COSTLY;
  }
}
