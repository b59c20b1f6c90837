package dev.shardlab.query.text;

import dev.shardlab.field.Bounds;
import dev.shardlab.field.TextSearch;
import dev.shardlab.field.ValueType;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.IndexLimits;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.term.ExistsQuery;
import dev.shardlab.query.term.FieldSearch;
import dev.shardlab.query.term.RegexpQuery;
import dev.shardlab.query.term.WildcardQuery;
import dev.shardlab.script.syntax.Operator;
import dev.shardlab.settings.Setting;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** Lucene's classic syntax, with each term searched in the fields that it names. */
final class QueryStringParser extends QueryParser {
  /** Stands for the field of a clause that names none. No mapping has such a name. */
  static final String UNNAMED = "";

  static final Pattern COMPARISON = Pattern.compile("([<>])(=?)(.+)", Pattern.DOTALL);

  private final QueryStringQuery query;
  private final QueryStringOptions syntax;
  private final ShardContext context;
  private final FieldPatterns defaults;
  private final MatchOptions matching;

  QueryStringParser(QueryStringQuery query, ShardContext context) {
    super(Objects.requireNonNullElse(query.defaultField(), UNNAMED), TextSearch.VERBATIM);
    this.query = query;
    this.syntax = query.syntax();
    this.context = context;
    this.defaults = query.defaultFields().orDefault(context);
    this.matching =
        syntax
            .matching()
            .lenientByDefault(
                defaults.includesAll()
                    || context.reader().settings().flag(Setting.LENIENT_QUERY_STRINGS));
    setDefaultOperator(
        matching.operator() == MatchOptions.Operator.AND ? Operator.AND : Operator.OR);
    setPhraseSlop(query.phraseSlop());
    setFuzzyMinSim(Float.NaN); // What a tilde without a number gives.
  }

  @Override
  protected @Nullable Query getFieldQuery(String field, String text, boolean quoted) {
    if (quoted) {
      return getFieldQuery(field, text, getPhraseSlop());
    }
    if (field.equals("_exists_")) {
      return exists(text);
    }
    Matcher comparison = COMPARISON.matcher(text);
    if (!field.equals(UNNAMED) && comparison.matches()) {
      boolean inclusive = !comparison.group(2).isEmpty();
      return comparison.group(1).equals(">")
          ? getRangeQuery(field, comparison.group(3), null, inclusive, true)
          : getRangeQuery(field, null, comparison.group(3), true, inclusive);
    }
    Field mapped = context.reader().field(field);
    if (query.zone() != null && mapped != null && mapped.type().valueType() == ValueType.DATE) {
      return getRangeQuery(field, text, text, true, true);
    }
    return query.mode().match(text, fields(field, ""), matching, context);
  }

  @Override
  protected @Nullable Query getFieldQuery(String field, String text, int slop) {
    if (field.equals("_exists_")) {
      return exists(text);
    }
    MultiMatchMode phrase =
        new MultiMatchMode(
            MultiMatchMode.Type.PHRASE,
            query.mode().type() == MultiMatchMode.Type.MOST_FIELDS ? 0 : query.mode().tieBreaker());
    return phrase.match(
        text,
        fields(field, syntax.quoteSuffix()),
        matching.forPhrase(query.quoteAnalyzer(), slop),
        context);
  }

  @Override
  protected Query getRangeQuery(
      String field,
      @Nullable String from,
      @Nullable String to,
      boolean includeFrom,
      boolean includeTo) {
    return each(
        field,
        mapped -> {
          Bounds bounds =
              Bounds.of(
                  bound(mapped, from), includeFrom, bound(mapped, to), includeTo, query.zone());
          return new FieldSearch(mapped, context).range(bounds);
        });
  }

  @Override
  protected Query getFuzzyQuery(String field, String term, float edits) {
    String fuzziness =
        Float.isNaN(edits) ? syntax.fuzzy().fuzziness() : String.valueOf((int) edits);
    return each(field, mapped -> syntax.fuzzy(mapped, term, fuzziness, context));
  }

  @Override
  protected Query getPrefixQuery(String field, String prefix) {
    return each(field, mapped -> syntax.prefix(mapped, prefix, query.rewrite(), context));
  }

  @Override
  protected Query getWildcardQuery(String field, String pattern) throws ParseException {
    if (pattern.equals("*")) {
      boolean everything = field.equals("*") || (field.equals(UNNAMED) && defaults.includesAll());
      if (everything) {
        return PlanQuery.of(MatchAllOrNone.ALL);
      }
      return field.equals(UNNAMED)
          ? each(field, mapped -> new ExistsQuery(mapped.path()).plan(context))
          : exists(field);
    }
    if (!query.allowLeadingWildcard() && (pattern.startsWith("*") || pattern.startsWith("?"))) {
      throw new ParseException("'*' or '?' not allowed as first character in a wildcard");
    }
    return each(
        field,
        mapped -> {
          String normalized =
              WildcardQuery.mapLiterals(pattern, text -> syntax.normalize(mapped, text, context));
          return new WildcardQuery(mapped.path(), normalized, false, query.rewrite()).plan(context);
        });
  }

  @Override
  protected Query getRegexpQuery(String field, String pattern) {
    IndexLimits.checkRegex(context, pattern); // Here, so that a lenient query is refused too.
    int flags = RegexpQuery.fullSyntax(context.engine());
    return each(
        field,
        mapped -> {
          String text = syntax.normalize(mapped, pattern, context);
          return new RegexpQuery(
                  mapped.path(), text, flags, false, query.workLimit(), query.rewrite())
              .plan(context);
        });
  }

  private Query exists(String field) {
    return PlanQuery.of(new ExistsQuery(field).plan(context));
  }

  private Query each(String field, Function<Field, Plan> search) {
    return query.mode().each(fields(field, ""), matching, search);
  }

  private List<WeightedField> fields(String field, String suffix) {
    return (field.equals(UNNAMED) ? defaults : FieldPatterns.of(field)).resolve(context, suffix);
  }

  private @Nullable String bound(Field field, @Nullable String text) {
    return text == null || text.equals("*") ? null : syntax.normalize(field, text, context);
  }
}
