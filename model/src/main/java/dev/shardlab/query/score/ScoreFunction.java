package dev.shardlab.query.score;

import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import dev.shardlab.script.DocScript;
import dev.shardlab.script.Script;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/** A number for each document, with which {@code function_score} changes its score. */
public sealed interface ScoreFunction
    permits ScoreFunction.One,
        ScoreFunction.Scripted,
        FieldValueFactor,
        RandomScore,
        DecayFunction {
  /** Refuses what does not suit the shard's mapping, or compiles. */
  Bound bind(ShardContext context);

  Stream<FieldRead> reads();

  interface Bound {
    /** {@code query} holds the scores before the change. */
    IntToDoubleFunction on(int segment, Scored query);
  }

  /** A function of one segment's documents that can also take many at once. */
  interface Bulk extends IntToDoubleFunction {
    /** False if the documents must be taken one by one, as where any of them fails. */
    boolean applyToAll(int[] docs, int count, double[] into);
  }

  /** The function of an entry that has only a weight. */
  record One() implements ScoreFunction {
    @Override
    public Stream<FieldRead> reads() {
      return Stream.empty();
    }

    @Override
    public Bound bind(ShardContext context) {
      return (segment, query) -> doc -> 1;
    }
  }

  /** {@code script_score}. */
  record Scripted(Script script) implements ScoreFunction {
    @Override
    public Stream<FieldRead> reads() {
      return script.reads();
    }

    @Override
    public Bound bind(ShardContext context) {
      DocScript bound = context.queries().bind(script);
      return (segment, query) -> {
        bound.segment(segment);
        bound.setScores(query::score);
        return bound::runAsDouble;
      };
    }
  }
}
