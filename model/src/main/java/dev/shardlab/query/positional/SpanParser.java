package dev.shardlab.query.positional;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.query.BoostedOrNamed;
import dev.shardlab.query.Clause;
import dev.shardlab.query.Query;
import java.util.List;
import java.util.Set;

/** Reads the span queries. */
public final class SpanParser {
  private static final Set<String> PATTERNS =
      Set.of("prefix", "wildcard", "regexp", "fuzzy", "range");

  private SpanParser() {}

  public static Query term(Clause clause) {
    return clause.fieldOptions(
        "value",
        (field, options) ->
            new SpanClause.OneTerm(
                field, options.requiredString(options.has("term") ? "term" : "value")));
  }

  public static Query multi(Clause clause) {
    return clause.options(
        options -> {
          Query pattern = clause.query(options, "match");
          if (!PATTERNS.contains(options.required("match").fieldNames().next())) {
            throw clause.error("[match] must be of type multi term query");
          }
          return new SpanClause.AnyMatchingTerm(
              pattern.reads().findFirst().orElseThrow().name(), pattern);
        });
  }

  public static Query gap(Clause clause) {
    return Options.read(
        clause.name(),
        Options.PARSING,
        clause.body(),
        options -> {
          String field = clause.remainingField(options);
          return new SpanClause.Gap(field, options.integer(field, 0));
        });
  }

  public static Query near(Clause clause) {
    return clause.options(
        options ->
            new SpanClause.Near(
                clauses(clause, options),
                options.integer("slop", 0),
                options.flag("in_order", true)));
  }

  public static Query or(Clause clause) {
    return clause.options(options -> new SpanClause.Or(clauses(clause, options)));
  }

  public static Query not(Clause clause) {
    return clause.options(
        options -> {
          if (options.has("dist") && (options.has("pre") || options.has("post"))) {
            throw clause.error("can either use [dist] or [pre] & [post] (or none)");
          }
          int distance = options.integer("dist", 0);
          return new SpanClause.Not(
              span(clause, options, "include"),
              span(clause, options, "exclude"),
              Math.max(0, options.integer("pre", distance)),
              Math.max(0, options.integer("post", distance)));
        });
  }

  public static Query first(Clause clause) {
    return clause.options(
        options -> {
          if (!options.has("end")) {
            throw clause.error("must have [end] set for it");
          } else if (options.integer("end", 0) < 0) {
            throw EngineException.illegalArgument("parameter [end] needs to be positive.");
          }
          return new SpanClause.First(span(clause, options, "match"), options.integer("end", 0));
        });
  }

  public static Query containment(Clause clause) {
    return clause.options(
        options ->
            new SpanClause.Containment(
                span(clause, options, "big"),
                span(clause, options, "little"),
                clause.name().equals("span_containing")));
  }

  public static Query masked(Clause clause) {
    return clause.options(
        options -> {
          String field = options.string("field");
          if (field == null) {
            throw clause.error("must have [field] set for it");
          }
          return new SpanClause.Masked(span(clause, options, "query"), field);
        });
  }

  private static List<Query> clauses(Clause clause, Options options) {
    List<Query> clauses = clause.queries(options, "clauses");
    if (clauses.isEmpty()) {
      throw clause.error("must include [clauses]");
    }
    clauses.forEach(each -> requireSpan(clause, "clauses", each));
    return clauses;
  }

  private static Query span(Clause clause, Options options, String option) {
    Query query = clause.query(options, option);
    requireSpan(clause, option, query);
    return query;
  }

  private static void requireSpan(Clause clause, String option, Query query) {
    if (!((query instanceof BoostedOrNamed named ? named.query() : query) instanceof SpanClause)) {
      throw clause.error("[" + option + "] must be of type span query");
    } else if (query instanceof BoostedOrNamed boosted && boosted.boost() != 1) {
      throw clause.error(
          "[" + option + "] as a nested span clause can't have non-default boost value");
    }
  }
}
