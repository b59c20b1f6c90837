package dev.shardlab.query;

import java.util.List;
import org.apache.lucene.util.FixedBitSet;

/** Multiplies a plan's scores. */
public record BoostPlan(Plan plan, float factor) implements Plan {
  public static Plan of(Plan plan, float factor) {
    return factor == 1 || plan == MatchAllOrNone.NONE ? plan : new BoostPlan(plan, factor);
  }

  @Override
  public FixedBitSet docs(ShardContext context, int segment) {
    return context.queries().docs(plan, segment);
  }

  @Override
  public Scored scored(ShardContext context, int segment, float boost) {
    return plan.scored(context, segment, boost * factor);
  }

  @Override
  public List<Plan> positiveClauses() {
    return List.of(plan);
  }

  @Override
  public Plan unscored() {
    return plan.unscored();
  }
}
