package dev.shardlab.query.plan;

import dev.shardlab.query.DocSets;
import dev.shardlab.query.Scored;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;

/**
 * Combines the scores of clauses: the best, plus a tie-breaker share of the others. The first few
 * clauses are read only for the documents that match in the end. Any more are added up for every
 * document, so that memory does not grow with their number.
 */
final class ClauseScores {
  private static final int MAX_HELD = 8;

  private final float share;
  private final List<Scored> held = new ArrayList<>();
  private float[] bests = {};
  private double[] rests = {};

  /** A {@code share} of 1 gives the sum. */
  ClauseScores(float share) {
    this.share = share;
  }

  /** Returns the clause's matches. */
  FixedBitSet add(Scored clause) {
    if (held.size() < MAX_HELD) {
      held.add(clause);
      return clause.docs();
    }
    if (bests.length == 0) {
      bests = new float[clause.docs().length()];
      rests = new double[bests.length];
    }
    DocSets.forEach(
        clause.docs(),
        doc -> {
          rests[doc] += Math.min(bests[doc], clause.score(doc));
          bests[doc] = Math.max(bests[doc], clause.score(doc));
        });
    return clause.docs();
  }

  /** With {@code inEveryClause}, each of the matches is known to match every clause. */
  Scored of(FixedBitSet matches, boolean inEveryClause) {
    if (inEveryClause && bests.length == 0 && held.stream().allMatch(Scored::isConstant)) {
      return Scored.constant(
          matches, matches.scanIsEmpty() ? 0 : (float) score(matches.nextSetBit(0)));
    }
    return Scored.computed(matches, this::score);
  }

  private double score(int doc) {
    float best = bests.length == 0 ? 0 : bests[doc];
    double rest = bests.length == 0 ? 0 : rests[doc];
    for (int i = 0; i < held.size(); i++) {
      float score = held.get(i).docs().get(doc) ? held.get(i).score(doc) : 0;
      rest += Math.min(best, score);
      best = Math.max(best, score);
    }
    return best + rest * share;
  }
}
