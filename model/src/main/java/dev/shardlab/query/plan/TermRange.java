package dev.shardlab.query.plan;

import dev.shardlab.column.Dictionary;
import dev.shardlab.fielddata.DocSet;
import dev.shardlab.fielddata.FieldData;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Terms between two bounds in byte order. A null bound is open. */
public record TermRange(
    String path,
    @Nullable BytesRef from,
    boolean includeFrom,
    @Nullable BytesRef to,
    boolean includeTo)
    implements LookupPlan {

  @Override
  public DocSet docSet(FieldData data) {
    Dictionary terms = data.column().dictionary();
    int first = from == null ? 0 : countBefore(terms, from, !includeFrom);
    int end = to == null ? terms.size() : countBefore(terms, to, includeTo);
    return data.between(first, end - 1L);
  }

  @Override
  public int usesBeforeCaching() {
    return USES_IF_COSTLY;
  }

  private static int countBefore(Dictionary terms, BytesRef bound, boolean countBound) {
    return terms.countBefore(bound) + (countBound && terms.find(bound) >= 0 ? 1 : 0);
  }
}
