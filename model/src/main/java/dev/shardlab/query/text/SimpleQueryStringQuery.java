package dev.shardlab.query.text;

import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code simple_query_string}. {@code flags} are the operators that are switched on. */
public record SimpleQueryStringQuery(QueryStringOptions syntax, int flags) implements Query {
  private static final Pattern JOINS = Pattern.compile("[\\s|+]");

  public static Query parse(Clause clause) {
    return clause.options(
        options ->
            new SimpleQueryStringQuery(
                QueryStringOptions.parse(clause, options),
                SimpleParser.flags(options.string("flags", "ALL"))));
  }

  @Override
  public Stream<FieldRead> reads() {
    return syntax.withQuoted(syntax.fields().reads(FieldRead.Use.WORDS, List.of()));
  }

  @Override
  public Plan plan(ShardContext context) {
    MatchOptions.checkAnalyzer(
        "simple_query_string", "analyzer", syntax.matching().analyzer(), context);
    syntax.checkNesting();
    checkOperatorChanges();
    var parsed = new SimpleParser(syntax, flags, context).parse(syntax.text());
    return LucenePlans.plan(LucenePlans.withMinimum(parsed, syntax.minimumShouldMatch()), context);
  }

  /** Each change between AND and OR makes Lucene's tree one level deeper, as a parenthesis does. */
  private void checkOperatorChanges() {
    String other = syntax.matching().operator() == MatchOptions.Operator.AND ? "\\|" : "\\+";
    long changes =
        Arrays.stream(syntax.text().split(other))
            .map(String::strip)
            .filter(part -> JOINS.matcher(part).find())
            .count();
    if (2 * changes > LucenePlans.MAX_DEPTH) {
      throw LucenePlans.tooDeep();
    }
  }
}
