package dev.shardlab.query.plan;

import dev.shardlab.column.Column;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;

/** Terms from a list. */
public record TermSet(String path, List<BytesRef> terms) implements ColumnPlan {
  @Override
  public FixedBitSet docs(Column column) {
    FixedBitSet ordinals = new FixedBitSet(column.dictionary().size());
    for (BytesRef term : terms) {
      int ordinal = column.dictionary().find(term);
      if (ordinal >= 0) {
        ordinals.set(ordinal);
      }
    }
    return column.matching(ordinal -> ordinals.get((int) ordinal));
  }

  @Override
  public int usesBeforeCaching() {
    return USES_IF_COSTLY;
  }
}
