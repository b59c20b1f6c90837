package dev.shardlab.query.text;

import dev.shardlab.engine.EngineException;
import dev.shardlab.field.TextSearch;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.term.RewriteOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.lucene.queryparser.simple.SimpleQueryParser;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** Lucene's simple query syntax, with each term searched in all of the query's fields. */
final class SimpleParser extends SimpleQueryParser {
  private final QueryStringOptions syntax;
  private final ShardContext context;
  private final FieldPatterns patterns;
  private final List<WeightedField> fields;
  private final MatchOptions matching;

  SimpleParser(QueryStringOptions syntax, int flags, ShardContext context) {
    super(TextSearch.VERBATIM, Map.of(), flags);
    this.syntax = syntax;
    this.context = context;
    this.patterns = syntax.fields().orDefault(context);
    this.fields = patterns.resolve(context, "");
    this.matching = syntax.matching().lenientByDefault(patterns.includesAll());
    setDefaultOperator(
        matching.operator() == MatchOptions.Operator.AND ? Occur.MUST : Occur.SHOULD);
  }

  /** Reads names joined by bars, or the number that a client has made of them. */
  static int flags(String names) {
    if (names.matches("-?\\d{1,9}")) {
      return Integer.parseInt(names);
    }
    int flags = 0;
    for (String name : names.toUpperCase(Locale.ROOT).split("\\|", -1)) {
      flags |=
          switch (name) {
            case "ALL" -> -1;
            case "NONE", "" -> 0;
            case "AND" -> AND_OPERATOR;
            case "OR" -> OR_OPERATOR;
            case "NOT" -> NOT_OPERATOR;
            case "PREFIX" -> PREFIX_OPERATOR;
            case "PHRASE" -> PHRASE_OPERATOR;
            case "PRECEDENCE" -> PRECEDENCE_OPERATORS;
            case "ESCAPE" -> ESCAPE_OPERATOR;
            case "WHITESPACE" -> WHITESPACE_OPERATOR;
            case "FUZZY" -> FUZZY_OPERATOR;
            case "NEAR", "SLOP" -> NEAR_OPERATOR;
            default ->
                throw EngineException.illegalArgument(
                    "Unknown simple_query_string flag [" + name + "]");
          };
    }
    return flags;
  }

  @Override
  protected @Nullable Query newDefaultQuery(String text) {
    return MultiMatchMode.SUM.match(text, fields, matching, context);
  }

  @Override
  protected @Nullable Query newPhraseQuery(String text, int slop) {
    return MultiMatchMode.BEST_PHRASE.match(
        text,
        patterns.resolve(context, syntax.quoteSuffix()),
        matching.forPhrase(null, slop),
        context);
  }

  @Override
  protected Query newFuzzyQuery(String text, int edits) {
    return MultiMatchMode.SUM.each(
        fields, matching, field -> syntax.fuzzy(field, text, String.valueOf(edits), context));
  }

  @Override
  protected Query newPrefixQuery(String text) {
    return MultiMatchMode.SUM.each(
        fields, matching, field -> syntax.prefix(field, text, RewriteOption.DEFAULT, context));
  }
}
