package dev.shardlab.query.text;

import dev.shardlab.field.TextSearch;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.FieldRead.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** Parses a {@code query_string} without a mapping, for the fields that its clauses read. */
final class QueryStringReads extends QueryParser {
  private final FieldPatterns defaults;
  private final List<FieldRead> reads = new ArrayList<>();

  private QueryStringReads(FieldPatterns defaults) {
    super(QueryStringParser.UNNAMED, TextSearch.VERBATIM);
    this.defaults = defaults;
  }

  static Stream<FieldRead> of(QueryStringQuery query) {
    QueryStringReads parser = new QueryStringReads(query.defaultFields());
    query.syntax().checkNesting();
    try {
      if (!query.text().isBlank()) {
        parser.parse(query.text());
      }
      return parser.reads.stream();
    } catch (ParseException e) {
      return Stream.of(FieldRead.ANYTHING); // The search itself says what is wrong with the text.
    }
  }

  @Override
  protected Query getFieldQuery(String field, String text, boolean quoted) {
    if (field.equals("_exists_")) {
      return add(text, Use.EXISTS);
    }
    Matcher comparison = QueryStringParser.COMPARISON.matcher(text);
    return !quoted && !field.equals(QueryStringParser.UNNAMED) && comparison.matches()
        ? add(field, Use.RANGE, comparison.group(3))
        : add(field, Use.WORDS, text);
  }

  @Override
  protected Query getRangeQuery(
      String field, @Nullable String from, @Nullable String to, boolean withFrom, boolean withTo) {
    return add(
        field,
        Use.RANGE,
        Stream.of(from, to).filter(end -> end != null && !end.equals("*")).toArray(String[]::new));
  }

  @Override
  protected Query getFuzzyQuery(String field, String term, float edits) {
    return add(field, Use.WORDS);
  }

  @Override
  protected Query getPrefixQuery(String field, String prefix) {
    return addPattern(field);
  }

  @Override
  protected Query getRegexpQuery(String field, String pattern) {
    return addPattern(field);
  }

  @Override
  protected Query getWildcardQuery(String field, String pattern) {
    if (!pattern.equals("*")) {
      return addPattern(field);
    }
    // Dashboards send a lone star for "no filter", which reads nothing.
    boolean matchesAll =
        field.equals("*")
            || (field.equals(QueryStringParser.UNNAMED)
                && (defaults.patterns().isEmpty() || defaults.includesAll()));
    return matchesAll ? new MatchAllDocsQuery() : add(field, Use.EXISTS);
  }

  /** On text, a pattern matches single words, so it counts as both uses. */
  private Query addPattern(String field) {
    add(field, Use.PATTERN);
    return add(field, Use.WORDS);
  }

  private Query add(String field, Use use, String... values) {
    (field.equals(QueryStringParser.UNNAMED) ? defaults : FieldPatterns.of(field))
        .reads(use, List.of(values))
        .forEach(reads::add);
    return new MatchAllDocsQuery();
  }
}
