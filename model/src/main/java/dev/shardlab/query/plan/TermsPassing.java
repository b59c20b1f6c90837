package dev.shardlab.query.plan;

import dev.shardlab.column.Dictionary;
import dev.shardlab.fielddata.DocSet;
import dev.shardlab.fielddata.FieldData;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;

/** The terms that pass a test, which is value-equal. */
public record TermsPassing(String path, Predicate<BytesRef> test) implements LookupPlan {
  @Override
  public DocSet docSet(FieldData data) {
    Dictionary terms = data.column().dictionary();
    return data.anyOf(
        IntStream.range(0, terms.size())
            .filter(ordinal -> test.test(terms.term(ordinal)))
            .asLongStream()
            .toArray());
  }

  @Override
  public int usesBeforeCaching() {
    return USES_IF_COSTLY;
  }
}
