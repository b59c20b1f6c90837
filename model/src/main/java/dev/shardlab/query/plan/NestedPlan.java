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
import org.jspecify.annotations.Nullable;

/**
 * The documents that contain a match at a nested path. It marks the next document at every other
 * level, so it works at whichever level it is asked: a caller reads only its own level. At a level
 * that is not above the path, that is an unrelated document, as in the engines.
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
    FixedBitSet ancestors = MatchAllOrNone.NONE.docs(context, segment);
    FixedBitSet matches =
        atPath(
            context
                .queries()
                .candidates()
                .atLevel(segment, path, () -> context.queries().docs(inner, segment)),
            context,
            segment);
    for (FixedBitSet level : otherLevels(context, segment)) {
      DocSets.forEach(
          matches,
          child -> {
            int next = level.nextSetBit(child);
            if (next < level.length()) {
              ancestors.set(next);
            }
          });
    }
    markOwnLevel(matches, context.reader().snapshot().nested(segment, path), ancestors);
    return ancestors;
  }

  @Override
  public Scored scored(ShardContext context, int segment, float boost) {
    if (mode == ScoreMode.NONE) {
      return Scored.constant(docs(context, segment), 0);
    }
    Scored children =
        context
            .queries()
            .candidates()
            .atLevel(segment, path, () -> inner.scored(context, segment, boost));
    FixedBitSet matches = atPath(children.docs(), context, segment);
    FixedBitSet ancestors = MatchAllOrNone.NONE.docs(context, segment);
    double[] scores = new double[ancestors.length()];
    int[] counts = new int[ancestors.length()];
    for (FixedBitSet level : otherLevels(context, segment)) {
      DocSets.forEach(
          matches,
          child -> {
            int ancestor = level.nextSetBit(child);
            if (ancestor >= level.length()) {
              return;
            }
            ancestors.set(ancestor);
            scores[ancestor] =
                counts[ancestor]++ == 0
                    ? children.score(child)
                    : combine(scores[ancestor], children.score(child));
          });
    }
    return Scored.computed(
        ancestors, doc -> mode == ScoreMode.AVG ? scores[doc] / counts[doc] : scores[doc]);
  }

  @Override
  public List<Plan> positiveClauses() {
    return List.of(inner);
  }

  @Override
  public boolean runsScript() {
    return inner.unscored().runsScript();
  }

  private double combine(double soFar, double score) {
    return switch (mode) {
      case MIN -> Math.min(soFar, score);
      case MAX -> Math.max(soFar, score);
      default -> soFar + score;
    };
  }

  /**
   * Asked at its own path, the engines take the document after a match for its parent, and go on
   * from there.
   */
  private static void markOwnLevel(
      FixedBitSet matches, @Nullable FixedBitSet level, FixedBitSet into) {
    int last = matches.length() - 1;
    for (int from = 0; level != null && from < last; ) {
      int match = matches.nextSetBit(from);
      int next = match < last ? level.nextSetBit(match + 1) : Integer.MAX_VALUE;
      if (next > last) {
        return;
      }
      into.set(next);
      from = next + 1;
    }
  }

  private FixedBitSet atPath(FixedBitSet docs, ShardContext context, int segment) {
    FixedBitSet nested = context.reader().snapshot().nested(segment, path);
    FixedBitSet matches =
        nested == null ? MatchAllOrNone.NONE.docs(context, segment) : nested.clone();
    matches.and(docs);
    return matches;
  }

  private List<FixedBitSet> otherLevels(ShardContext context, int segment) {
    Segment docs = context.reader().segment(segment);
    List<FixedBitSet> levels = new ArrayList<>();
    if (docs.roots() != null) {
      levels.add(docs.roots());
    }
    for (String other : context.reader().mapping().nestedPaths()) {
      FixedBitSet level = other.equals(path) ? null : docs.nested(other);
      if (level != null) {
        levels.add(level);
      }
    }
    return levels;
  }
}
