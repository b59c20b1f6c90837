package dev.shardlab.query.compound;

import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.DisMaxPlan;
import java.util.List;
import java.util.stream.Stream;

/** {@code dis_max}. */
public record DisMaxQuery(List<Query> children, float tieBreaker) implements Query {
  public static Query parse(Clause clause) {
    return clause.options(
        options -> {
          if (options.list("queries").isEmpty()) {
            throw clause.error("requires a [queries] element");
          }
          return new DisMaxQuery(
              clause.queries(options, "queries"), (float) options.number("tie_breaker", 0));
        });
  }

  @Override
  public Stream<FieldRead> reads() {
    return children.stream().flatMap(Query::reads);
  }

  @Override
  public Plan plan(ShardContext context) {
    if (!(tieBreaker >= 0 && tieBreaker <= 1)) {
      throw EngineException.illegalArgument("[tie_breaker] must be in [0, 1]");
    }
    return DisMaxPlan.of(BoolQuery.plans(children, context), tieBreaker);
  }

  @Override
  public Query rewrite(ShardContext context) {
    return new DisMaxQuery(BoolQuery.rewriteAll(children, context), tieBreaker);
  }
}
