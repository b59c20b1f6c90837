package dev.shardlab.query.text;

import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.term.RegexpQuery;
import dev.shardlab.query.term.RewriteOption;
import dev.shardlab.time.Zones;
import java.time.ZoneId;
import java.util.stream.Stream;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.jspecify.annotations.Nullable;

/** {@code query_string}, and the {@code q} of a URL. */
public record QueryStringQuery(
    QueryStringOptions syntax,
    @Nullable String defaultField,
    MultiMatchMode mode,
    @Nullable String quoteAnalyzer,
    int phraseSlop,
    boolean allowLeadingWildcard,
    boolean escape,
    int workLimit,
    RewriteOption rewrite,
    @Nullable ZoneId zone)
    implements Query {

  public static Query parse(Clause clause) {
    return clause.options(
        options -> {
          String zone = options.string("time_zone");
          return new QueryStringQuery(
              QueryStringOptions.parse(clause, options),
              options.string("default_field"),
              MultiMatchMode.parse(options),
              options.string("quote_analyzer"),
              options.integer("phrase_slop", 0),
              options.flag("allow_leading_wildcard", true),
              options.flag("escape", false),
              RegexpQuery.workLimit(options),
              RewriteOption.parse(options, "rewrite"),
              zone == null ? null : Zones.parse(zone));
        });
  }

  @Override
  public Stream<FieldRead> reads() {
    return syntax.withQuoted(QueryStringReads.of(this));
  }

  @Override
  public Plan plan(ShardContext context) {
    if (defaultField != null && !syntax.fields().patterns().isEmpty()) {
      throw EngineException.illegalArgument(
          "cannot use [fields] parameter in conjunction with [default_field]");
    }
    MatchOptions.checkAnalyzer("query_string", "analyzer", syntax.matching().analyzer(), context);
    MatchOptions.checkAnalyzer("query_string", "quote_analyzer", quoteAnalyzer, context);
    if (syntax.text().isBlank()) {
      return MatchAllOrNone.NONE;
    }
    syntax.checkNesting();
    try {
      var parsed = new QueryStringParser(this, context).parse(text());
      return LucenePlans.plan(
          LucenePlans.withMinimum(parsed, syntax.minimumShouldMatch()), context);
    } catch (ParseException e) {
      String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw context.queries().refusal("Failed to parse query: " + cause);
    }
  }

  String text() {
    return escape ? QueryParser.escape(syntax.text()) : syntax.text();
  }

  /** The fields of a clause that names none. */
  FieldPatterns defaultFields() {
    return defaultField == null ? syntax.fields() : FieldPatterns.of(defaultField);
  }
}
