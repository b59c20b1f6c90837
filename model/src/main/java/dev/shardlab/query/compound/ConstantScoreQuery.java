package dev.shardlab.query.compound;

import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.ConstantPlan;
import java.util.List;
import java.util.stream.Stream;

/** {@code constant_score}. */
public record ConstantScoreQuery(Query filter) implements Query {
  public static Query parse(Clause clause) {
    return clause.options(options -> new ConstantScoreQuery(clause.query(options, "filter")));
  }

  @Override
  public Stream<FieldRead> reads() {
    return filter.reads();
  }

  @Override
  public Plan plan(ShardContext context) {
    return new ConstantPlan(context.queries().plan(filter));
  }

  @Override
  public Query rewrite(ShardContext context) {
    Query rewritten = filter.rewrite(context);
    return rewritten instanceof MatchNone ? rewritten : new ConstantScoreQuery(rewritten);
  }

  @Override
  public List<Query> children() {
    return List.of(filter);
  }
}
