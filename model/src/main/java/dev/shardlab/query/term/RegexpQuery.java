package dev.shardlab.query.term;

import dev.shardlab.analysis.Regexes;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.IndexLimits;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.lucene.util.automaton.Operations;
import org.apache.lucene.util.automaton.RegExp;

/** {@code regexp}. */
public record RegexpQuery(
    String field,
    String pattern,
    int syntax,
    boolean ignoreCase,
    int workLimit,
    RewriteOption rewrite)
    implements Query {

  private static final int MAX_WORK_LIMIT = 1_000_000;

  public static Query parse(Clause clause) {
    return clause.fieldOptions(
        "value",
        (field, options) -> {
          int named = syntax(options.string("flags", ""), clause.context().engine());
          return new RegexpQuery(
              field,
              options.requiredString("value"),
              options.integer("flags_value", named) & RegExp.ALL,
              options.flag("case_insensitive", false),
              workLimit(options),
              RewriteOption.parse(options, "rewrite"));
        });
  }

  public static int workLimit(Options options) {
    return Math.min(
        MAX_WORK_LIMIT,
        options.integer("max_determinized_states", Operations.DEFAULT_DETERMINIZE_WORK_LIMIT));
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.of(FieldRead.filter(field, FieldRead.Use.PATTERN));
  }

  @Override
  public Plan plan(ShardContext context) {
    IndexLimits.checkRegex(context, pattern);
    return FieldSearch.on(
        field,
        context,
        search -> {
          int flags = ignoreCase ? RegExp.ASCII_CASE_INSENSITIVE : 0;
          String text = search.field().type().normalize(pattern);
          return search.pattern(
              "regexp", this, text, () -> Regexes.compile(text, syntax, flags, workLimit), rewrite);
        });
  }

  /** What the flag ALL switches on. */
  public static int fullSyntax(Engine engine) {
    return engine.has(QueryTraits.REGEXP_COMPLEMENT_BY_DEFAULT)
        ? RegExp.ALL
        : RegExp.ALL & ~RegExp.COMPLEMENT;
  }

  public static int syntax(String flags, Engine engine) {
    int syntax = flags.isEmpty() ? fullSyntax(engine) : RegExp.NONE;
    for (String flag : flags.toUpperCase(Locale.ROOT).split("\\|", -1)) {
      syntax |=
          switch (flag) {
            case "", "NONE" -> RegExp.NONE;
            case "ALL" -> fullSyntax(engine);
            case "ANYSTRING" -> RegExp.ANYSTRING;
            case "COMPLEMENT" -> RegExp.COMPLEMENT;
            case "EMPTY" -> RegExp.EMPTY;
            case "INTERSECTION" -> RegExp.INTERSECTION;
            case "INTERVAL" -> RegExp.INTERVAL;
            default -> throw EngineException.illegalArgument("Unknown regexp flag [" + flag + "]");
          };
    }
    return syntax;
  }
}
