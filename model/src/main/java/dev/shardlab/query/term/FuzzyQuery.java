package dev.shardlab.query.term;

import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import java.util.stream.Stream;

/** {@code fuzzy}. */
public record FuzzyQuery(String field, String value, FuzzyOptions fuzzy) implements Query {
  public static Query parse(Clause clause) {
    return clause.fieldOptions(
        "value",
        (field, options) ->
            new FuzzyQuery(
                field, options.requiredString("value"), FuzzyOptions.parse(options, "", "")));
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.of(FieldRead.filter(field, FieldRead.Use.PATTERN));
  }

  @Override
  public Plan plan(ShardContext context) {
    return FieldSearch.on(field, context, search -> search.fuzzy(value, fuzzy));
  }

  @Override
  public Query rewrite(ShardContext context) {
    return FieldSearch.unlessUnmapped(field, this, context);
  }
}
