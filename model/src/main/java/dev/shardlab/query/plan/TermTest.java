package dev.shardlab.query.plan;

import dev.shardlab.column.Column;
import dev.shardlab.column.Dictionary;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;

/** A test that is run once for each distinct term, not for each document. */
public interface TermTest extends ColumnPlan {
  boolean accepts(BytesRef term);

  @Override
  default FixedBitSet docs(Column column) {
    Dictionary terms = column.dictionary();
    FixedBitSet accepted = new FixedBitSet(terms.size());
    for (int ordinal = 0; ordinal < terms.size(); ordinal++) {
      if (accepts(terms.term(ordinal))) {
        accepted.set(ordinal);
      }
    }
    return column.matching(ordinal -> accepted.get((int) ordinal));
  }

  @Override
  default int usesBeforeCaching() {
    return USES_IF_COSTLY;
  }
}
