package dev.shardlab.query.text;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.BoostPlan;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.DisMaxPlan;
import dev.shardlab.query.text.MatchOptions.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** How the matches of one text in several fields are combined. */
public record MultiMatchMode(Type type, float tieBreaker) {
  static final MultiMatchMode BEST_PHRASE = new MultiMatchMode(Type.PHRASE, 0);
  static final MultiMatchMode SUM = new MultiMatchMode(Type.MOST_FIELDS, 1);

  public enum Type {
    BEST_FIELDS(Kind.TERMS),
    MOST_FIELDS(Kind.TERMS),
    CROSS_FIELDS(Kind.TERMS),
    PHRASE(Kind.PHRASE),
    PHRASE_PREFIX(Kind.PHRASE_THEN_PREFIX),
    BOOL_PREFIX(Kind.TERMS_THEN_PREFIX);

    final Kind kind;

    Type(Kind kind) {
      this.kind = kind;
    }
  }

  static MultiMatchMode parse(Options options) {
    Type type =
        EngineException.renamingPlain(
            "parse_exception", () -> options.choice("type", Type.BEST_FIELDS));
    double tieBreaker =
        options.number("tie_breaker", type == Type.MOST_FIELDS || type == Type.BOOL_PREFIX ? 1 : 0);
    return new MultiMatchMode(type, (float) tieBreaker);
  }

  /** Null if the text has no terms for any of the fields. */
  @Nullable Query match(
      String text, List<WeightedField> fields, MatchOptions options, ShardContext context) {
    Map<Object, List<WeightedField>> groups = new LinkedHashMap<>();
    for (WeightedField field : fields) {
      Object group =
          type == Type.CROSS_FIELDS
              ? FieldMatcher.analyzer(field.field(), options, type.kind, context)
              : field;
      groups.computeIfAbsent(group, key -> new ArrayList<>()).add(field);
    }
    List<Query> queries = new ArrayList<>();
    for (List<WeightedField> group : groups.values()) {
      WeightedField first = group.get(0);
      Query query =
          group.size() > 1
              ? new BlendedMatcher(group, options, tieBreaker, context).match(text)
              : new FieldMatcher(first.field(), options, type.kind, context).match(text);
      if (query != null) {
        queries.add(
            group.size() > 1 || first.weight() == 1
                ? query
                : new BoostQuery(query, first.weight()));
      }
    }
    if (queries.isEmpty()) {
      return fields.isEmpty() ? new MatchNoDocsQuery() : null;
    }
    return queries.size() == 1 ? queries.get(0) : new DisjunctionMaxQuery(queries, tieBreaker);
  }

  /** Combines a plan that is made for each field, such as that of a prefix. */
  Query each(List<WeightedField> fields, MatchOptions options, Function<Field, Plan> search) {
    List<Plan> plans = new ArrayList<>();
    for (WeightedField field : fields) {
      plans.add(BoostPlan.of(options.attempt(() -> search.apply(field.field())), field.weight()));
    }
    return PlanQuery.of(DisMaxPlan.of(plans, tieBreaker));
  }
}
