package dev.shardlab.query;

import dev.shardlab.engine.EngineException;
import dev.shardlab.script.DocScript;
import dev.shardlab.segment.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The documents whose outcome still matters, at some point in the evaluation of a plan. Scripts run
 * on these alone, so that a clause such as {@code exists} can guard one, as it does in the engines.
 */
public final class ScriptCandidates {
  private final ShardContext context;
  private List<FixedBitSet> conditions = new ArrayList<>();

  /** False while evaluating an aggregation's filter, which may be asked about any document. */
  private boolean known;

  private int tested;

  ScriptCandidates(ShardContext context) {
    this.context = context;
  }

  /** Evaluates for the live documents at a nested path, or at the top if that is null. */
  public <T> T atLevel(int segment, @Nullable String path, Supplier<T> evaluation) {
    Snapshot shard = context.reader().snapshot();
    FixedBitSet level = path == null ? shard.liveRoots(segment) : shard.nested(segment, path);
    if (level == null && path == null) {
      return under(List.of(), evaluation);
    }
    return only(level == null ? MatchAllOrNone.NONE.docs(context, segment) : level, evaluation);
  }

  /** Evaluates for these documents and no others. */
  <T> T only(FixedBitSet docs, Supplier<T> evaluation) {
    return under(List.of(docs), evaluation);
  }

  private <T> T under(List<FixedBitSet> fresh, Supplier<T> evaluation) {
    List<FixedBitSet> outerConditions = conditions;
    boolean outerKnown = known;
    conditions = new ArrayList<>(fresh);
    known = true;
    try {
      return evaluation.get();
    } finally {
      conditions = outerConditions;
      known = outerKnown;
    }
  }

  /** Evaluates for only those candidates that are in a set, which may shrink meanwhile. */
  public void among(FixedBitSet docs, Runnable evaluation) {
    List<FixedBitSet> current = conditions;
    current.add(docs);
    try {
      evaluation.run();
    } finally {
      current.remove(current.size() - 1);
    }
  }

  /** Does for a block of documents at once what an action does for each. */
  public interface BlockAction {
    /** Returns false, having done nothing, if it cannot. */
    boolean take(int[] docs, int count);
  }

  /** Runs something that may fail on the candidates among {@code docs}. */
  public void forEach(int segment, FixedBitSet docs, BlockAction blockAction, IntConsumer action) {
    DocBlocks blocks = new DocBlocks().over(within(segment, docs), 0, docs.length());
    int[] block = blocks.docs();
    for (int count = blocks.next(); count > 0; count = blocks.next()) {
      context.budget().check();
      if (!blockAction.take(block, count)) {
        for (int i = 0; i < count; i++) {
          attempt(segment, block[i], action);
        }
      }
    }
  }

  /**
   * The candidates among {@code docs} that pass a script, which must be positioned on this segment.
   */
  public FixedBitSet passing(int segment, FixedBitSet docs, DocScript script) {
    IntFunction<OptionalLong> run =
        doc -> {
          context.budget().check();
          return OptionalLong.of(script.test(doc) ? 1 : 0);
        };
    FixedBitSet passing = new FixedBitSet(docs.length());
    long[] flags = new long[DocBlocks.SIZE];
    BlockAction testAll =
        (block, count) -> {
          boolean tested =
              script.runEachDistinct(block, count, flags, run)
                  || script.testAll(block, count, flags);
          if (tested) {
            DocSets.addFlagged(block, flags, count, passing);
          }
          return tested;
        };
    IntConsumer test =
        doc -> {
          if (script.test(doc)) {
            passing.set(doc);
          }
        };
    forEach(segment, docs, testAll, test);
    return passing;
  }

  private FixedBitSet within(int segment, FixedBitSet docs) {
    FixedBitSet candidates = docs.clone();
    conditions.forEach(candidates::and);
    FixedBitSet live = context.reader().snapshot().live(segment);
    if (live != null) {
      candidates.and(live);
    }
    return candidates;
  }

  private void attempt(int segment, int doc, IntConsumer action) {
    if (tested++ % Long.SIZE == 0) {
      context.budget().check();
    }
    try {
      action.accept(doc);
    } catch (EngineException failure) {
      FixedBitSet roots = context.reader().segment(segment).roots();
      if (known
          || ((roots == null || roots.get(doc))
              && context.queries().matching(segment).bits().get(doc))) {
        throw failure;
      }
    }
  }
}
