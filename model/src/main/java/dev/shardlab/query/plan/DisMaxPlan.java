package dev.shardlab.query.plan;

import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;

/** The best clause's score, plus a share of the others'. */
public record DisMaxPlan(List<Plan> clauses, float tieBreaker) implements Plan {
  public static Plan of(List<Plan> clauses, float tieBreaker) {
    List<Plan> possible = clauses.stream().filter(plan -> plan != MatchAllOrNone.NONE).toList();
    return possible.size() <= 1 ? BoolPlan.anyOf(possible) : new DisMaxPlan(possible, tieBreaker);
  }

  @Override
  public FixedBitSet docs(ShardContext context, int segment) {
    return context.queries().docs(unscored(), segment);
  }

  @Override
  public Scored scored(ShardContext context, int segment, float boost) {
    FixedBitSet docs = MatchAllOrNone.NONE.docs(context, segment);
    ClauseScores scores = new ClauseScores(tieBreaker);
    clauses.forEach(plan -> docs.or(scores.add(plan.scored(context, segment, boost))));
    return scores.of(docs, false);
  }

  @Override
  public List<Plan> positiveClauses() {
    return clauses;
  }

  @Override
  public Plan unscored() {
    return BoolPlan.anyOf(clauses).unscored();
  }
}
