package dev.shardlab.query.plan;

import dev.shardlab.fielddata.DocSet;
import dev.shardlab.fielddata.FieldData;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/** Terms from a list. */
public record TermSet(String path, List<BytesRef> terms) implements LookupPlan {
  @Override
  public DocSet docSet(FieldData data) {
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
