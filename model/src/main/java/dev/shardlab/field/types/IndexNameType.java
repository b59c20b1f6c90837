package dev.shardlab.field.types;

import dev.shardlab.field.DerivedValues;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameters;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/**
 * {@code _index}: the same value for all documents. A term may have wildcards, or name an alias.
 */
final class IndexNameType extends KeywordType {

  IndexNameType(Parameters parameters) {
    super(parameters);
  }

  @Override
  public DerivedValues derivedValues() {
    return DerivedValues.oneTermEach(
        path(),
        segment -> {
          BytesRef name = new BytesRef(segment.indexName());
          return doc -> name;
        });
  }

  @Override
  public Match termQuery(String value, Match.Context context) {
    return new Match.AllOrNone(context.namesIndex(value));
  }

  @Override
  public Match termsQuery(List<String> values, Match.Context context) {
    return new Match.AnyOf(values.stream().map(value -> termQuery(value, context)).toList());
  }
}
