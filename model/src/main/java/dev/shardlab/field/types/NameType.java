package dev.shardlab.field.types;

import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueSink;
import java.util.List;

/**
 * Strings that are matched whole and have no parameters: the names and the parent ids of a join.
 */
class NameType extends StringType {
  NameType(Parameters parameters) {
    super(parameters);
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    into.add(value.utf8());
  }

  @Override
  public Match termQuery(String value, Match.Context context) {
    return new Match.OneTerm(term(value), true);
  }

  @Override
  public Match termsQuery(List<String> values, Match.Context context) {
    return new Match.AnyTerm(values.stream().map(this::term).sorted().distinct().toList());
  }
}
