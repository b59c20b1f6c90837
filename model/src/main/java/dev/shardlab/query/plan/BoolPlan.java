package dev.shardlab.query.plan;

import dev.shardlab.query.BoostPlan;
import dev.shardlab.query.DocSets;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;

/** Required, optional and prohibited clauses. The score is the sum over must and should. */
public record BoolPlan(
    List<Plan> must, List<Plan> filter, List<Plan> should, List<Plan> mustNot, int minimumShould)
    implements Plan {

  /** Simplifies as Lucene does, so that the query cache sees the filters that the engines' sees. */
  public static Plan of(
      List<Plan> must, List<Plan> filter, List<Plan> should, List<Plan> mustNot, int minimum) {
    List<Plan> optional = should.stream().filter(plan -> plan != MatchAllOrNone.NONE).toList();
    int needed = must.isEmpty() && filter.isEmpty() ? Math.max(1, minimum) : minimum;
    if (needed > optional.size()
        || must.contains(MatchAllOrNone.NONE)
        || filter.contains(MatchAllOrNone.NONE)) {
      return MatchAllOrNone.NONE;
    }
    List<Plan> filters = significant(filter, MatchAllOrNone.ALL);
    List<Plan> prohibited = significant(mustNot, MatchAllOrNone.NONE);
    if (prohibited.isEmpty() && optional.isEmpty() && must.size() + filters.size() <= 1) {
      Plan only = filters.isEmpty() ? MatchAllOrNone.ALL : new ConstantPlan(filters.get(0));
      return must.isEmpty() ? BoostPlan.of(only, 0) : must.get(0);
    }
    if (prohibited.isEmpty() && must.isEmpty() && filter.isEmpty() && optional.size() == 1) {
      return optional.get(0);
    }
    return new BoolPlan(must, filters, optional, prohibited, needed);
  }

  public static Plan anyOf(List<Plan> plans) {
    return of(List.of(), List.of(), plans, List.of(), 1);
  }

  @Override
  public FixedBitSet docs(ShardContext context, int segment) {
    return new Evaluation(context, segment, plan -> context.queries().docs(plan, segment))
        .run(minimumShould > 0);
  }

  @Override
  public Scored scored(ShardContext context, int segment, float boost) {
    if (should.isEmpty() && must.isEmpty()) {
      return Scored.constant(docs(context, segment), 0);
    }
    ClauseScores scores = new ClauseScores(1);
    FixedBitSet docs =
        new Evaluation(context, segment, plan -> scores.add(plan.scored(context, segment, boost)))
            .run(true);
    return scores.of(docs, should.isEmpty());
  }

  @Override
  public List<Plan> positiveClauses() {
    return Stream.of(must, filter, should).flatMap(List::stream).toList();
  }

  @Override
  public int usesBeforeCaching() {
    return USES_IF_COMPOUND;
  }

  @Override
  public boolean runsScript() {
    for (List<Plan> clauses : List.of(must, filter, should, mustNot)) {
      for (Plan plan : clauses) {
        if (plan.unscored().runsScript()) {
          return true;
        }
      }
    }
    return false;
  }

  private static List<Plan> significant(List<Plan> plans, MatchAllOrNone neutral) {
    return plans.stream().map(Plan::unscored).filter(plan -> plan != neutral).distinct().toList();
  }

  /** Combines doc sets one at a time, so that memory does not grow with the number of clauses. */
  private final class Evaluation {
    private final ShardContext context;
    private final int segment;
    private final Function<Plan, FixedBitSet> scoringClause;
    private final FixedBitSet matches;

    Evaluation(ShardContext context, int segment, Function<Plan, FixedBitSet> scoringClause) {
      this.context = context;
      this.segment = segment;
      this.scoringClause = scoringClause;
      this.matches = MatchAllOrNone.ALL.docs(context, segment);
    }

    /** Scripts come last, to run on only the documents that the other clauses leave. */
    FixedBitSet run(boolean withShould) {
      context
          .queries()
          .candidates()
          .among(
              matches,
              () -> {
                require(plan -> !plan.unscored().runsScript());
                require(plan -> plan.unscored().runsScript());
                if (withShould) {
                  requireEnoughShould();
                }
              });
      return matches;
    }

    private void require(Predicate<Plan> turn) {
      filter.stream()
          .filter(turn)
          .forEach(plan -> matches.and(context.queries().docs(plan, segment)));
      mustNot.stream()
          .filter(turn)
          .forEach(plan -> matches.andNot(context.queries().docs(plan, segment)));
      must.stream().filter(turn).forEach(plan -> matches.and(scoringClause.apply(plan)));
    }

    private void requireEnoughShould() {
      FixedBitSet enough = new FixedBitSet(matches.length());
      int[] votes = new int[minimumShould > 1 ? matches.length() : 0];
      for (Plan plan : should) {
        FixedBitSet docs = scoringClause.apply(plan);
        enough.or(
            minimumShould > 1 ? DocSets.keep(docs, doc -> ++votes[doc] == minimumShould) : docs);
      }
      if (minimumShould > 0) {
        matches.and(enough);
      }
    }
  }
}
