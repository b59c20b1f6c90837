package dev.shardlab.query.score;

import dev.shardlab.engine.EngineException;
import dev.shardlab.query.DocBlocks;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ScriptCandidates;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.score.FunctionScoreQuery.ScoreMode;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import org.apache.lucene.util.FixedBitSet;

/** A {@link FunctionScoreQuery} on a shard. Its filters and functions are in the query's order. */
record FunctionPlan(
    FunctionScoreQuery asked, Plan inner, List<Plan> filters, List<ScoreFunction.Bound> functions)
    implements Plan {
  private record Entry(FixedBitSet applies, IntToDoubleFunction value, float weight) {}

  @Override
  public FixedBitSet docs(ShardContext context, int segment) {
    return scored(context, segment, 1).docs();
  }

  @Override
  public Scored scored(ShardContext context, int segment, float boost) {
    Scored before = inner.scored(context, segment, asked.boostsResult() ? 1 : boost);
    Entry[] entries = new Entry[functions.size()];
    Arrays.setAll(
        entries,
        i ->
            new Entry(
                context.queries().docs(filters.get(i), segment),
                functions.get(i).on(segment, before),
                asked.functions().get(i).weight()));
    Scored after = Scored.empty(before.docs().length(), before.size());
    IntConsumer rescore =
        doc -> {
          float old = before.score(doc);
          float score = entries.length == 0 ? old : combine(old, factor(entries, doc));
          if (!(score >= 0)) {
            throw EngineException.illegalArgument(
                "a function gave the score [" + score + "], but scores must not be negative");
          }
          keep(doc, score, boost, after);
        };
    double[] scores = new double[DocBlocks.SIZE];
    ScriptCandidates.BlockAction rescoreAll =
        (docs, count) -> {
          if (!isSingleFunction() || !scoreAll(entries[0], before, docs, count, scores)) {
            return false;
          }
          for (int i = 0; i < count; i++) {
            keep(docs[i], (float) scores[i], boost, after);
          }
          return true;
        };
    context.queries().candidates().forEach(segment, before.docs(), rescoreAll, rescore);
    return after;
  }

  @Override
  public List<Plan> positiveClauses() {
    return List.of(inner);
  }

  @Override
  public Plan unscored() {
    return Float.isNaN(asked.minScore()) ? inner.unscored() : this;
  }

  @Override
  public boolean runsScript() {
    return true;
  }

  /** With a single function and no filter, {@code score_mode} does not apply. */
  private boolean isSingleFunction() {
    return filters.size() == 1 && filters.get(0) == MatchAllOrNone.ALL;
  }

  private void keep(int doc, float score, float boost, Scored into) {
    float boosted = asked.boostsResult() ? score * boost : score;
    if (!(boosted < asked.minScore())) {
      into.add(doc, boosted);
    }
  }

  /** False unless every document gets a valid score. */
  private boolean scoreAll(Entry only, Scored before, int[] docs, int count, double[] into) {
    boolean valid =
        only.value() instanceof ScoreFunction.Bulk bulk && bulk.applyToAll(docs, count, into);
    for (int i = 0; i < count && valid; i++) {
      into[i] = combine(before.score(docs[i]), into[i] * only.weight());
      valid = into[i] >= 0;
    }
    return valid;
  }

  private double factor(Entry[] entries, int doc) {
    ScoreMode mode = asked.scoreMode();
    boolean any = false;
    double factor = 1;
    double weights = 0;
    for (Entry entry : entries) {
      if (entry.applies().get(doc) && !(any && mode == ScoreMode.FIRST)) {
        double value = entry.value().applyAsDouble(doc) * entry.weight();
        factor = any ? merge(factor, value) : value;
        weights += entry.weight();
        any = true;
      }
    }
    if (isSingleFunction() || (mode != ScoreMode.SUM && mode != ScoreMode.AVG)) {
      return factor;
    }
    return weights == 0 ? 1 : factor / (mode == ScoreMode.AVG ? weights : 1);
  }

  private double merge(double factor, double value) {
    return switch (asked.scoreMode()) {
      case MULTIPLY -> factor * value;
      case SUM, AVG -> factor + value;
      case FIRST -> factor;
      case MAX -> Math.max(factor, value);
      case MIN -> Math.min(factor, value);
    };
  }

  private float combine(double score, double factor) {
    double capped = Math.min(factor, asked.maxBoost());
    return (float)
        switch (asked.boostMode()) {
          case MULTIPLY -> score * capped;
          case REPLACE -> capped;
          case SUM -> score + capped;
          case AVG -> (score + capped) / 2;
          case MAX -> Math.max(score, capped);
          case MIN -> Math.min(score, capped);
        };
  }
}
