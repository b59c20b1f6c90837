package dev.shardlab.query.term;

import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.stream.Stream;

/** {@code term}. */
public record TermQuery(String field, String value, boolean ignoreCase) implements Query {
  public static Query parse(Clause clause) {
    return clause.fieldOptions(
        "value",
        (field, options) -> {
          String value = options.string("term");
          return new TermQuery(
              field,
              value == null ? options.requiredString("value") : value,
              options.flag("case_insensitive", false));
        });
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.of(FieldRead.filter(field, FieldRead.Use.TERM, List.of(value)));
  }

  @Override
  public Plan plan(ShardContext context) {
    return ignoreCase
        ? new WildcardQuery(field, WildcardQuery.escape(value), true, RewriteOption.DEFAULT)
            .plan(context)
        : FieldSearch.on(field, context, search -> search.term(value));
  }

  @Override
  public Query rewrite(ShardContext context) {
    return FieldSearch.unlessUnmapped(field, this, context);
  }
}
