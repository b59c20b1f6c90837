package dev.shardlab.query.term;

import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.MatchNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.BoolPlan;
import dev.shardlab.query.plan.ConstantPlan;
import dev.shardlab.query.plan.FieldExists;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** {@code exists}, on a field, an object or a pattern of names. */
public record ExistsQuery(String field) implements Query {
  private static final Set<String> ALWAYS_PRESENT =
      Set.of(MetaFields.ID, MetaFields.INDEX, MetaFields.SEQ_NO, MetaFields.VERSION);

  public static Query parse(Clause clause) {
    return clause.options(
        options -> {
          String field = options.string("field");
          if (field == null) {
            throw clause.error("must be provided with a [field]");
          }
          return new ExistsQuery(field);
        });
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.of(FieldRead.filter(field, FieldRead.Use.EXISTS));
  }

  @Override
  public Query rewrite(ShardContext context) {
    if (field.equals("_source")) {
      return this;
    }
    return !ALWAYS_PRESENT.contains(field) && fields(context).isEmpty() ? new MatchNone() : this;
  }

  @Override
  public Plan plan(ShardContext context) {
    if (field.equals("_source")) {
      throw context.queries().refusal("The _source field is not searchable");
    }
    return new ConstantPlan(
        BoolPlan.anyOf(
            fields(context).values().stream()
                .filter(context::seesDocValuesOf)
                .map(ExistsQuery::present)
                .toList()));
  }

  private static Plan present(Field field) {
    if (ALWAYS_PRESENT.contains(field.path())) {
      return MatchAllOrNone.ALL;
    }
    boolean recorded = field.isIndexed() || field.hasDocValues() || field.isStored();
    return recorded ? new FieldExists(field.path()) : MatchAllOrNone.NONE;
  }

  private Map<String, Field> fields(ShardContext context) {
    return context
        .reader()
        .snapshot()
        .fieldsMatching(context.reader().mapping().object(field) == null ? field : field + ".*");
  }
}
