package dev.shardlab.query.score;

import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.MatchNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.stream.Stream;

/**
 * {@code function_score}, and {@code script_score} as the same with one script that replaces the
 * score.
 *
 * @param minScore NaN for none
 * @param boostsResult whether a boost multiplies the new score, and not the one it starts from
 */
public record FunctionScoreQuery(
    Query query,
    List<FilteredFunction> functions,
    ScoreMode scoreMode,
    BoostMode boostMode,
    float maxBoost,
    float minScore,
    boolean boostsResult)
    implements Query {

  /** How the functions' values become one. */
  public enum ScoreMode {
    MULTIPLY,
    SUM,
    AVG,
    FIRST,
    MAX,
    MIN
  }

  /** How that value is combined with the query's score. */
  public enum BoostMode {
    MULTIPLY,
    REPLACE,
    SUM,
    AVG,
    MAX,
    MIN
  }

  public static Query parse(Clause clause) {
    return clause.options(
        options ->
            new FunctionScoreQuery(
                options.has("query") ? clause.query(options, "query") : new MatchAll(),
                functions(clause, options),
                options.choice("score_mode", ScoreMode.MULTIPLY),
                options.choice("boost_mode", BoostMode.MULTIPLY),
                (float) options.number("max_boost", Float.MAX_VALUE),
                (float) options.number("min_score", Double.NaN),
                false));
  }

  public static Query parseScriptScore(Clause clause) {
    return clause.options(
        Options.X_CONTENT,
        options -> {
          if (options.required("script").isTextual()) {
            throw options.invalid("script", "an object with a [source]");
          }
          return new FunctionScoreQuery(
              clause.query(options, "query"),
              List.of(
                  new FilteredFunction(
                      new MatchAll(),
                      new ScoreFunction.Scripted(clause.script(options, "script")),
                      1)),
              ScoreMode.FIRST,
              BoostMode.REPLACE,
              Float.MAX_VALUE,
              (float) options.number("min_score", Double.NaN),
              true);
        });
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.concat(
        query.reads(),
        functions.stream()
            .flatMap(each -> Stream.concat(each.filter().reads(), each.function().reads())));
  }

  @Override
  public Plan plan(ShardContext context) {
    return new FunctionPlan(
        this,
        context.queries().plan(query),
        functions.stream().map(entry -> context.queries().plan(entry.filter())).toList(),
        functions.stream().map(entry -> entry.function().bind(context)).toList());
  }

  @Override
  public Query rewrite(ShardContext context) {
    Query rewritten = query.rewrite(context);
    return rewritten instanceof MatchNone
        ? rewritten
        : new FunctionScoreQuery(
            rewritten, functions, scoreMode, boostMode, maxBoost, minScore, boostsResult);
  }

  @Override
  public boolean isRewritten(ShardContext context) {
    return Query.super.isRewritten(context)
        || functions.stream().anyMatch(entry -> entry.filter().isRewritten(context));
  }

  @Override
  public List<Query> children() {
    return List.of(query);
  }

  private static List<FilteredFunction> functions(Clause clause, Options options) {
    FilteredFunction only = FilteredFunction.parse(options, new MatchAll(), clause);
    if (only != null && options.has("functions")) {
      throw clause.error("takes either [functions] or a single function, not both");
    }
    return only != null
        ? List.of(only)
        : options.list("functions").stream()
            .map(
                entry ->
                    Options.read("functions", Options.PARSING, entry, read -> entry(clause, read)))
            .toList();
  }

  private static FilteredFunction entry(Clause clause, Options options) {
    // The engines take an array of filters, and keep only its last.
    List<Query> filters = clause.queries(options, "filter");
    Query filter = filters.isEmpty() ? new MatchAll() : filters.get(filters.size() - 1);
    FilteredFunction entry = FilteredFunction.parse(options, filter, clause);
    if (entry == null) {
      throw clause.error(
          "has an entry in [functions] without a function, found " + options.unread());
    }
    return entry;
  }
}
