package dev.shardlab.query.text;

import dev.shardlab.field.Capability;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.term.FieldSearch;
import dev.shardlab.query.term.FuzzyOptions;
import dev.shardlab.query.term.RewriteOption;
import dev.shardlab.query.term.WildcardQuery;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options that {@code query_string} and {@code simple_query_string} share. */
public record QueryStringOptions(
    String text,
    FieldPatterns fields,
    MatchOptions matching,
    @Nullable String minimumShouldMatch,
    FuzzyOptions fuzzy,
    boolean analyzeWildcard,
    String quoteSuffix) {

  /** Lucene's parser takes time that grows with the square of a run of words. */
  private static final int MAX_TEXT_LENGTH = 200_000;

  static QueryStringOptions parse(Clause clause, Options options) {
    String text = options.string("query");
    if (text == null) {
      throw clause.error("must be provided with a [query]");
    }
    if (text.length() > MAX_TEXT_LENGTH) {
      throw clause.error("may have a [query] of at most " + MAX_TEXT_LENGTH + " characters");
    }
    return new QueryStringOptions(
        text,
        FieldPatterns.parse(options.strings("fields")),
        MatchOptions.parseForSyntax(options)
            .withPositionIncrements(
                !clause.name().equals("query_string")
                    || options.flag("enable_position_increments", true)),
        options.string("minimum_should_match"),
        FuzzyOptions.parse(options, "fuzzy_", "fuzzy_"),
        options.flag("analyze_wildcard", false),
        options.string("quote_field_suffix", ""));
  }

  /** These reads, and those of the fields that quoted phrases search in their place. */
  Stream<FieldRead> withQuoted(Stream<FieldRead> reads) {
    return quoteSuffix.isEmpty()
        ? reads
        : reads.flatMap(
            read ->
                Stream.of(
                    read, FieldRead.optional(read.name() + quoteSuffix, FieldRead.Use.WORDS)));
  }

  /** Lucene's parsers recurse once for each parenthesis. */
  void checkNesting() {
    int depth = 0;
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '(' && ++depth > LucenePlans.MAX_DEPTH) {
        throw LucenePlans.tooDeep();
      }
      if (text.charAt(i) == ')' && depth > 0) {
        depth--;
      }
    }
  }

  /** What an analyzer does to letters, such as lowering their case, without splitting the text. */
  String normalize(Field field, String term, ShardContext context) {
    return FieldMatcher.analyzer(field, matching, MatchOptions.Kind.TERMS, context)
        .normalize(field.path(), term)
        .utf8ToString();
  }

  Plan fuzzy(Field field, String term, String fuzziness, ShardContext context) {
    return new FieldSearch(field, context)
        .fuzzy(normalize(field, term, context), fuzzy.withFuzziness(fuzziness));
  }

  Plan prefix(Field field, String prefix, RewriteOption rewrite, ShardContext context) {
    if (analyzeWildcard && field.supports(Capability.FULL_TEXT)) {
      return LucenePlans.plan(
          new FieldMatcher(field, matching, MatchOptions.Kind.TERMS_THEN_PREFIX, context)
              .match(prefix),
          context);
    }
    return WildcardQuery.prefix(field.path(), normalize(field, prefix, context), rewrite)
        .plan(context);
  }
}
