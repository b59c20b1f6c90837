package dev.shardlab.query.plan;

import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;

/** Gives every match of a filter the same score. */
public record ConstantPlan(Plan filter) implements Plan {
  @Override
  public FixedBitSet docs(ShardContext context, int segment) {
    return context.queries().docs(filter, segment);
  }

  @Override
  public List<Plan> positiveClauses() {
    return List.of(filter);
  }

  @Override
  public Plan unscored() {
    return filter.unscored();
  }
}
