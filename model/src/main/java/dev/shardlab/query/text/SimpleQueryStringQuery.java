package dev.shardlab.query.text;

import dev.shardlab.query.Clause;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;

/** {@code simple_query_string}. {@code flags} are the operators that are switched on. */
public record SimpleQueryStringQuery(Syntax syntax, int flags) implements Query {
  public static Query parse(Clause clause) {
    return clause.options(
        options ->
            new SimpleQueryStringQuery(
                Syntax.parse(clause, options), SimpleParser.flags(options.string("flags", "ALL"))));
  }

  @Override
  public Plan plan(ShardContext context) {
    syntax.checkNesting();
    var parsed = new SimpleParser(syntax, flags, context).parse(syntax.text());
    return LucenePlans.plan(LucenePlans.withMinimum(parsed, syntax.minimumShouldMatch()), context);
  }
}
