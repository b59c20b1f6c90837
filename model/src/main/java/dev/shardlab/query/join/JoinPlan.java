package dev.shardlab.query.join;

import dev.shardlab.query.Query;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.compound.BoolQuery;
import dev.shardlab.query.plan.NestedPlan.ScoreMode;
import dev.shardlab.query.plan.ShardWidePlan;
import java.util.ArrayList;
import java.util.List;

/** The targets of a join whose family has enough matching sources, and not too many. */
final class JoinPlan extends ShardWidePlan {
  private final Join join;
  private final ShardContext context;
  private final ScoreMode mode;
  private final int fewest;
  private final int most;

  JoinPlan(Join join, Query query, ScoreMode mode, int fewest, int most, ShardContext outer) {
    this.join = join;
    // A context of its own, since the clauses around the join say nothing about the sources.
    this.context = new ShardContext(outer, BoolQuery.filtered(query, join.sources()), null);
    this.mode = mode;
    this.fewest = Math.max(1, fewest);
    this.most = most;
    outer.queries().plan(query);
  }

  @Override
  protected List<Scored> search() {
    context.budget().reserve((long) join.families() * (Integer.BYTES + Float.BYTES));
    int[] counts = new int[join.families()];
    float[] scores = new float[counts.length];
    int segments = context.reader().segmentCount();
    for (int segment = 0; segment < segments; segment++) {
      Scored sources =
          mode == ScoreMode.NONE
              ? Scored.constant(context.queries().matching(segment).bits(), 1)
              : context.queries().scored(segment);
      join.forEachLive(
          segment,
          sources.docs(),
          (doc, family) ->
              scores[family] =
                  counts[family]++ == 0
                      ? sources.score(doc)
                      : combine(scores[family], sources.score(doc)));
    }
    List<Scored> found = new ArrayList<>();
    for (int segment = 0; segment < segments; segment++) {
      Scored targets = Scored.empty(context.reader().segment(segment).docCount(), 0);
      join.forEachTarget(
          segment,
          (doc, family) -> {
            if (fewest <= counts[family] && counts[family] <= most) {
              targets.add(
                  doc, mode == ScoreMode.AVG ? scores[family] / counts[family] : scores[family]);
            }
          });
      found.add(targets);
    }
    return found;
  }

  /** In floats, as Lucene's join adds them. */
  private float combine(float soFar, float score) {
    return switch (mode) {
      case MIN -> Math.min(soFar, score);
      case MAX, NONE -> Math.max(soFar, score);
      case SUM, AVG -> soFar + score;
    };
  }
}
