package dev.shardlab.query.text;

import dev.shardlab.field.Capability;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.term.FieldSearch;
import dev.shardlab.query.term.Fuzzy;
import dev.shardlab.query.term.Rewrite;
import dev.shardlab.query.term.WildcardQuery;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options that {@code query_string} and {@code simple_query_string} share. */
public record Syntax(
    String text,
    FieldPatterns fields,
    Matching matching,
    @Nullable String minimumShouldMatch,
    Fuzzy fuzzy,
    boolean analyzeWildcard,
    String quoteSuffix) {

  /** Lucene's parser takes time that grows with the square of a run of words. */
  private static final int LONGEST_TEXT = 200_000;

  static Syntax parse(Clause clause, Options options) {
    String text = options.string("query");
    if (text == null) {
      throw clause.error("must be provided with a [query]");
    }
    if (text.length() > LONGEST_TEXT) {
      throw clause.error("may have a [query] of at most " + LONGEST_TEXT + " characters");
    }
    return new Syntax(
        text,
        FieldPatterns.parse(options.strings("fields")),
        Matching.parseForSyntax(options),
        options.string("minimum_should_match"),
        Fuzzy.parse(options, "fuzzy_", "fuzzy_"),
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
    return FieldMatcher.analyzer(field, matching, Matching.Kind.TERMS, context)
        .normalize(field.path(), term)
        .utf8ToString();
  }

  Plan fuzzy(Field field, String term, String fuzziness, ShardContext context) {
    return new FieldSearch(field, context)
        .fuzzy(normalize(field, term, context), fuzzy.withFuzziness(fuzziness));
  }

  Plan prefix(Field field, String prefix, Rewrite rewrite, ShardContext context) {
    if (analyzeWildcard && field.supports(Capability.FULL_TEXT)) {
      return LucenePlans.plan(
          new FieldMatcher(field, matching, Matching.Kind.TERMS_THEN_PREFIX, context).match(prefix),
          context);
    }
    return WildcardQuery.prefix(field.path(), normalize(field, prefix, context), rewrite)
        .plan(context);
  }
}
