package dev.shardlab.query.plan;

import dev.shardlab.query.DocSets;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;

/** Required, optional and prohibited clauses. The score is the sum over must and should. */
public record BoolPlan(
    List<Plan> must, List<Plan> filter, List<Plan> should, List<Plan> mustNot, int minimumShould)
    implements Plan {

  /** Simplifies as Lucene does, so that the query cache sees the filters that the engines' sees. */
  public static Plan of(
      List<Plan> must, List<Plan> filter, List<Plan> should, List<Plan> mustNot, int minimum) {
    List<Plan> optional = should.stream().filter(plan -> plan != Uniform.NONE).toList();
    int needed = must.isEmpty() && filter.isEmpty() ? Math.max(1, minimum) : minimum;
    if (needed > optional.size() || must.contains(Uniform.NONE) || filter.contains(Uniform.NONE)) {
      return Uniform.NONE;
    }
    List<Plan> filters = significant(filter, Uniform.ALL);
    List<Plan> prohibited = significant(mustNot, Uniform.NONE);
    if (prohibited.isEmpty() && optional.isEmpty() && must.size() + filters.size() <= 1) {
      Plan only = filters.isEmpty() ? Uniform.ALL : new ConstantPlan(filters.get(0));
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
    Clauses clauses = new Clauses(context, segment);
    must.forEach(plan -> clauses.require(context.docs(plan, segment)));
    if (minimumShould > 0) {
      should.forEach(plan -> clauses.allow(context.docs(plan, segment)));
    }
    return clauses.matches();
  }

  @Override
  public Scored scored(ShardContext context, int segment, float boost) {
    if (should.isEmpty() && must.isEmpty()) {
      return Scored.constant(docs(context, segment), 0);
    }
    Clauses clauses = new Clauses(context, segment);
    double[] sums = new double[context.segment(segment).docCount()];
    must.forEach(plan -> clauses.require(add(plan.scored(context, segment, boost), sums)));
    should.forEach(plan -> clauses.allow(add(plan.scored(context, segment, boost), sums)));
    return Scored.computed(clauses.matches(), doc -> sums[doc]);
  }

  @Override
  public int usesBeforeCaching() {
    return USES_IF_COMPOUND;
  }

  @Override
  public boolean runsScript() {
    return Stream.of(must, filter, should, mustNot)
        .flatMap(List::stream)
        .anyMatch(plan -> plan.unscored().runsScript());
  }

  private static List<Plan> significant(List<Plan> plans, Uniform neutral) {
    return plans.stream().map(Plan::unscored).filter(plan -> plan != neutral).distinct().toList();
  }

  private static FixedBitSet add(Scored clause, double[] sums) {
    DocSets.forEach(clause.docs(), doc -> sums[doc] += clause.score(doc));
    return clause.docs();
  }

  /** Combines doc sets one at a time, so that memory does not grow with the number of clauses. */
  private final class Clauses {
    private final FixedBitSet required;
    private final FixedBitSet optional;
    private final int[] votes;

    Clauses(ShardContext context, int segment) {
      required = Uniform.ALL.docs(context, segment);
      optional = new FixedBitSet(minimumShould > 0 ? required.length() : 0);
      votes = new int[minimumShould > 1 ? required.length() : 0];
      filter.forEach(plan -> require(context.docs(plan, segment)));
      mustNot.forEach(plan -> required.andNot(context.docs(plan, segment)));
    }

    void require(FixedBitSet docs) {
      required.and(docs);
    }

    void allow(FixedBitSet docs) {
      if (minimumShould == 1) {
        optional.or(docs);
      } else if (minimumShould > 1) {
        DocSets.forEach(docs, this::vote);
      }
    }

    FixedBitSet matches() {
      if (minimumShould > 0) {
        required.and(optional);
      }
      return required;
    }

    private void vote(int doc) {
      if (++votes[doc] == minimumShould) {
        optional.set(doc);
      }
    }
  }
}
