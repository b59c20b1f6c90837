package dev.shardlab.field.types;

import dev.shardlab.field.Bounds;
import dev.shardlab.field.Capability;
import dev.shardlab.field.DerivedValues;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameters;
import java.util.List;

/** {@code _id}. A segment has its own table of ids, so there is no column until one is needed. */
final class IdType extends KeywordType {

  IdType(Parameters parameters) {
    super(parameters);
    deny(Capability.PATTERN_QUERIES);
  }

  @Override
  public String name() {
    return path();
  }

  @Override
  public DerivedValues derivedValues() {
    return DerivedValues.oneTermEach(path(), segment -> segment::id);
  }

  @Override
  public Match termQuery(String value, Match.Context context) {
    return new Match.AnyId(List.of(value));
  }

  @Override
  public Match termsQuery(List<String> values, Match.Context context) {
    return new Match.AnyId(values);
  }

  @Override
  public Match rangeQuery(Bounds bounds, Match.Context context) {
    throw refusal("does not support range queries");
  }
}
