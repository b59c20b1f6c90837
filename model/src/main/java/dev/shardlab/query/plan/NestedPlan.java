package dev.shardlab.query.plan;

import dev.shardlab.query.DocSets;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Segment;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;

/**
 * The documents that hold a match at a nested path. It marks the holder at every level above that
 * path, so it need not know at which level it is asked: whoever asks looks only at their own.
 */
public record NestedPlan(String path, Plan inner, ScoreMode mode) implements Plan {
  public enum ScoreMode {
    AVG,
    SUM,
    MIN,
    MAX,
    NONE
  }

  @Override
  public FixedBitSet docs(ShardContext context, int segment) {
    FixedBitSet holders = MatchAllOrNone.NONE.docs(context, segment);
    FixedBitSet matches =
        atPath(
            context.candidates().atLevel(segment, path, () -> context.docs(inner, segment)),
            context,
            segment);
    for (FixedBitSet level : levelsAbove(context, segment)) {
      DocSets.forEach(matches, child -> holders.set(level.nextSetBit(child)));
    }
    return holders;
  }

  @Override
  public Scored scored(ShardContext context, int segment, float boost) {
    if (mode == ScoreMode.NONE) {
      return Scored.constant(docs(context, segment), 0);
    }
    Scored children =
        context.candidates().atLevel(segment, path, () -> inner.scored(context, segment, boost));
    FixedBitSet matches = atPath(children.docs(), context, segment);
    FixedBitSet holders = MatchAllOrNone.NONE.docs(context, segment);
    double[] scores = new double[holders.length()];
    int[] counts = new int[holders.length()];
    for (FixedBitSet level : levelsAbove(context, segment)) {
      DocSets.forEach(
          matches,
          child -> {
            int holder = level.nextSetBit(child);
            holders.set(holder);
            scores[holder] =
                counts[holder]++ == 0
                    ? children.score(child)
                    : combine(scores[holder], children.score(child));
          });
    }
    return Scored.computed(
        holders, doc -> mode == ScoreMode.AVG ? scores[doc] / counts[doc] : scores[doc]);
  }

  @Override
  public List<Plan> positiveClauses() {
    return List.of(inner);
  }

  @Override
  public boolean runsScript() {
    return inner.unscored().runsScript();
  }

  private double combine(double sofar, double score) {
    return switch (mode) {
      case MIN -> Math.min(sofar, score);
      case MAX -> Math.max(sofar, score);
      default -> sofar + score;
    };
  }

  private FixedBitSet atPath(FixedBitSet docs, ShardContext context, int segment) {
    FixedBitSet nested = context.snapshot().nested(segment, path);
    FixedBitSet matches =
        nested == null ? MatchAllOrNone.NONE.docs(context, segment) : nested.clone();
    matches.and(docs);
    return matches;
  }

  private List<FixedBitSet> levelsAbove(ShardContext context, int segment) {
    Segment docs = context.segment(segment);
    List<FixedBitSet> levels = new ArrayList<>();
    for (String above = path; above != null; ) {
      above = context.snapshot().mapping().nestedParent(above);
      FixedBitSet level = above == null ? docs.roots() : docs.nested(above);
      if (level != null) {
        levels.add(level);
      }
    }
    return levels;
  }
}
