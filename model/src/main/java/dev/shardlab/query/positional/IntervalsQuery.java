package dev.shardlab.query.positional;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.term.FuzzyOptions;
import dev.shardlab.query.term.FuzzyQuery;
import dev.shardlab.query.term.RewriteOption;
import dev.shardlab.query.term.WildcardQuery;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.lucene.queries.intervals.IntervalQuery;

/**
 * {@code intervals}.
 *
 * @param otherFields those that a rule names in {@code use_field}
 */
public record IntervalsQuery(String field, IntervalRule rule, List<String> otherFields)
    implements Query {
  /** What the engines give a fuzzy rule. */
  private static final int FUZZY_TERMS = 128;

  public static Query parse(Clause clause) {
    return clause.fieldOptions(
        "",
        (field, options) -> {
          List<String> rules = options.unread();
          rules.removeAll(List.of("boost", "_name"));
          if (rules.size() != 1) {
            throw clause.error("takes exactly one rule, found " + rules);
          }
          JsonNode body = options.required(rules.get(0));
          return new IntervalsQuery(
              field,
              rule(clause, rules.get(0), body),
              List.copyOf(body.findValuesAsText("use_field")));
        });
  }

  @Override
  public Stream<FieldRead> reads() {
    return names().map(name -> FieldRead.filter(name, FieldRead.Use.WORDS));
  }

  @Override
  public Plan plan(ShardContext context) {
    if (names().anyMatch(name -> context.reader().field(name) == null)) {
      return MatchAllOrNone.NONE;
    }
    PositionalFields fields = new PositionalFields(context);
    Field main = Objects.requireNonNull(fields.field(field));
    return fields.plan(new IntervalQuery(main.path(), rule.toLucene(main, fields)), false);
  }

  private Stream<String> names() {
    return Stream.concat(Stream.of(field), otherFields.stream());
  }

  private static IntervalRule rule(Clause clause, JsonNode named) {
    if (!named.isObject() || named.size() != 1) {
      throw EngineException.badRequest(
          named.isEmpty() ? Options.PARSING : Options.X_CONTENT,
          "[intervals] expected an object with one rule");
    }
    String name = named.fieldNames().next();
    return rule(clause, name, named.get(name));
  }

  private static IntervalRule rule(Clause clause, String name, JsonNode body) {
    return Options.read(
        name,
        Options.X_CONTENT,
        body,
        options ->
            switch (name) {
              case "match" ->
                  filtered(
                      clause,
                      options,
                      inField(
                          options,
                          new IntervalRule.Words(
                              options.requiredString("query"),
                              spacing(clause, options),
                              options.string("analyzer"))));
              case "all_of" ->
                  filtered(
                      clause,
                      options,
                      new IntervalRule.AllOf(rules(clause, options), spacing(clause, options)));
              case "any_of" ->
                  filtered(clause, options, new IntervalRule.AnyOf(rules(clause, options)));
              default ->
                  inField(
                      options,
                      new IntervalRule.AnyTerm(
                          name,
                          pattern(clause, name, options),
                          options.string("analyzer"),
                          options.integer("max_expansions", Integer.MAX_VALUE)));
            });
  }

  private static Query pattern(Clause clause, String name, Options options) {
    Engine engine = clause.context().engine();
    if (name.equals("prefix")) {
      return WildcardQuery.prefix("", options.requiredString("prefix"), RewriteOption.DEFAULT);
    } else if (name.equals("wildcard")) {
      return new WildcardQuery("", options.requiredString("pattern"), false, RewriteOption.DEFAULT);
    } else if (name.equals("fuzzy")) {
      return new FuzzyQuery(
          "",
          options.requiredString("term"),
          new FuzzyOptions(
              options.string("fuzziness", FuzzyOptions.AUTO),
              options.integer("prefix_length", 0),
              FUZZY_TERMS,
              options.flag("transpositions", true),
              RewriteOption.DEFAULT));
    } else if (name.equals("regexp") && engine.has(QueryTraits.REGEXP_INTERVALS)) {
      return termLevel(
          clause,
          name,
          options,
          Json.object().set("value", options.required("pattern")),
          "flags",
          "flags_value",
          "case_insensitive");
    } else if (name.equals("range") && engine.has(QueryTraits.RANGE_INTERVALS)) {
      return termLevel(clause, name, options, Json.object(), "gt", "gte", "lt", "lte");
    }
    throw EngineException.parsing("Unknown interval type [" + name + "]");
  }

  /** Parses a rule as the query of the same name, whose options it shares. */
  private static Query termLevel(
      Clause clause, String name, Options options, ObjectNode body, String... shared) {
    Arrays.stream(shared)
        .filter(options::has)
        .forEach(option -> body.set(option, options.node(option)));
    return clause.parser().apply(Json.object().set(name, Json.object().set("field", body)));
  }

  private static List<IntervalRule> rules(Clause clause, Options options) {
    options.required("intervals");
    return options.parsing(
        () -> options.list("intervals").stream().map(each -> rule(clause, each)).toList());
  }

  private static IntervalRule.Spacing spacing(Clause clause, Options options) {
    IntervalRule.Order order =
        options.flag("ordered", false) ? IntervalRule.Order.ORDERED : IntervalRule.Order.UNORDERED;
    return new IntervalRule.Spacing(
        clause.context().engine().has(QueryTraits.INTERVAL_MODES)
            ? options.choice("mode", order)
            : order,
        options.integer("max_gaps", -1));
  }

  private static IntervalRule inField(Options options, IntervalRule rule) {
    String other = options.string("use_field");
    return other == null ? rule : new IntervalRule.InField(other, rule);
  }

  private static IntervalRule filtered(Clause clause, Options options, IntervalRule rule) {
    IntervalRule filtered =
        options.object(
            "filter",
            filter -> {
              filter.unsupported("script");
              for (IntervalRule.Relation relation : IntervalRule.Relation.values()) {
                JsonNode reference = filter.node(relation.name().toLowerCase(Locale.ROOT));
                if (reference != null) {
                  return new IntervalRule.Filtered(rule, relation, rule(clause, reference));
                }
              }
              throw filter.missing("needs a relation, such as [containing]");
            });
    return filtered == null ? rule : filtered;
  }
}
