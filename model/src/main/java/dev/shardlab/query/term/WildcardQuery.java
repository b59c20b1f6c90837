package dev.shardlab.query.term;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.query.Clause;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.util.automaton.Automata;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.Operations;

/** {@code wildcard}, and {@code prefix} as a pattern that ends in a star. */
public record WildcardQuery(String field, String pattern, boolean ignoreCase, RewriteOption rewrite)
    implements Query {
  /** Lucene refuses much longer patterns anyway, but only after the work of compiling them. */
  private static final int MAX_PATTERN_LENGTH = 10_000;

  private static final Pattern LITERAL = Pattern.compile("\\\\.|([^*?\\\\]+)", Pattern.DOTALL);

  /** Plain text and a star, which needs no automaton. */
  private static final Pattern PREFIX = Pattern.compile("([^*?\\\\\\p{Cs}]{1,256})\\*");

  public static Query parse(Clause clause) {
    return clause.fieldOptions(
        "value",
        (field, options) -> {
          String pattern = options.string("wildcard");
          return of(field, pattern == null ? options.requiredString("value") : pattern, options);
        });
  }

  public static Query parsePrefix(Clause clause) {
    return clause.fieldOptions(
        "value",
        (field, options) -> of(field, escape(options.requiredString("value")) + "*", options));
  }

  public static Query prefix(String field, String prefix, RewriteOption rewrite) {
    return new WildcardQuery(field, escape(prefix) + "*", false, rewrite);
  }

  /** Changes the text of a pattern, and leaves its wildcards and escapes alone. */
  public static String mapLiterals(String pattern, UnaryOperator<String> change) {
    return LITERAL
        .matcher(pattern)
        .replaceAll(
            part ->
                Matcher.quoteReplacement(
                    part.group(1) == null ? part.group() : escape(change.apply(part.group(1)))));
  }

  static String escape(String literal) {
    return literal.replaceAll("[*?\\\\]", "\\\\$0");
  }

  private static Query of(String field, String pattern, Options options) {
    return new WildcardQuery(
        field,
        pattern,
        options.flag("case_insensitive", false),
        RewriteOption.parse(options, "rewrite"));
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.of(FieldRead.filter(field, FieldRead.Use.PATTERN));
  }

  @Override
  public Query rewrite(ShardContext context) {
    return FieldSearch.unlessUnmapped(field, this, context);
  }

  @Override
  public Plan plan(ShardContext context) {
    if (pattern.length() > MAX_PATTERN_LENGTH) {
      throw EngineException.illegalArgument(
          "a pattern may have at most " + MAX_PATTERN_LENGTH + " characters");
    }
    return FieldSearch.on(
        field,
        context,
        search -> plan(search, mapLiterals(pattern, search.field().type()::normalize)));
  }

  private Plan plan(FieldSearch search, String text) {
    if (search.field().path().equals(MetaFields.INDEX)) {
      return search.term(ignoreCase ? text.toLowerCase(Locale.ROOT) : text);
    }
    Matcher prefix = PREFIX.matcher(text);
    Plan range =
        !ignoreCase && rewrite.equals(RewriteOption.DEFAULT) && prefix.matches()
            ? search.keywordsFrom(prefix.group(1))
            : null;
    return range != null
        ? range
        : search.pattern("prefix and wildcard", this, text, () -> automaton(text), rewrite);
  }

  private Automaton automaton(String text) {
    int[] points = text.codePoints().toArray();
    List<Automaton> parts = new ArrayList<>(List.of(Automata.makeEmptyString()));
    int next = 0;
    while (next < points.length) {
      int point = points[next++];
      if (point == '*' && next < points.length && points[next] == '*') {
        continue; // A run of stars means what one does, and would take quadratic memory.
      }
      parts.add(
          switch (point) {
            case '*' -> Automata.makeAnyString();
            case '?' -> Automata.makeAnyChar();
            case '\\' -> letter(next < points.length ? points[next++] : point);
            default -> letter(point);
          });
    }
    return Operations.concatenate(parts);
  }

  /** The engines ignore the case of ASCII letters only. */
  private Automaton letter(int point) {
    return ignoreCase && point < 128
        ? Operations.union(
            Automata.makeChar(Character.toLowerCase(point)),
            Automata.makeChar(Character.toUpperCase(point)))
        : Automata.makeChar(point);
  }
}
