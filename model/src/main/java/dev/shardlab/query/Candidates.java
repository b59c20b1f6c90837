package dev.shardlab.query;

import dev.shardlab.engine.EngineException;
import dev.shardlab.query.plan.Uniform;
import dev.shardlab.script.DocScript;
import dev.shardlab.segment.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The documents whose outcome still matters, at some point in the evaluation of a plan. Scripts run
 * on these alone, so that a clause such as {@code exists} can guard one, as it does in the engines.
 */
public final class Candidates {
  private final ShardContext context;
  private List<FixedBitSet> conditions = new ArrayList<>();

  /** False while evaluating an aggregation's filter, which may be asked about any document. */
  private boolean known;

  private int tested;

  Candidates(ShardContext context) {
    this.context = context;
  }

  /** Evaluates for the live documents at a nested path, or at the top if that is null. */
  public <T> T atLevel(int segment, @Nullable String path, Supplier<T> evaluation) {
    Snapshot shard = context.snapshot();
    FixedBitSet level = path == null ? shard.liveRoots(segment) : shard.nested(segment, path);
    List<FixedBitSet> outerConditions = conditions;
    boolean outerKnown = known;
    conditions = new ArrayList<>();
    known = true;
    try {
      if (level != null || path != null) {
        conditions.add(level == null ? Uniform.NONE.docs(context, segment) : level);
      }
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

  /** The candidates among {@code docs} that pass a test. */
  public FixedBitSet passing(int segment, FixedBitSet docs, IntPredicate test) {
    return DocSets.keep(within(segment, docs), doc -> passes(segment, doc, test));
  }

  /** The same for a script that is on this segment, which may take a block at a time. */
  public FixedBitSet passing(int segment, FixedBitSet docs, DocScript script) {
    IntFunction<OptionalLong> run =
        doc -> {
          context.checkDeadline();
          return OptionalLong.of(script.test(doc) ? 1 : 0);
        };
    IntPredicate test = script::test;
    FixedBitSet passing = new FixedBitSet(docs.length());
    DocBlocks blocks = new DocBlocks().over(within(segment, docs), 0, docs.length());
    int[] block = blocks.docs();
    long[] flags = new long[DocBlocks.SIZE];
    for (int count = blocks.next(); count > 0; count = blocks.next()) {
      context.checkDeadline();
      if (!script.runEachDistinct(block, count, flags, run)
          && !script.testAll(block, count, flags)) {
        for (int i = 0; i < count; i++) {
          flags[i] = passes(segment, block[i], test) ? 1 : 0;
        }
      }
      DocSets.addFlagged(block, flags, count, passing);
    }
    return passing;
  }

  private FixedBitSet within(int segment, FixedBitSet docs) {
    FixedBitSet candidates = docs.clone();
    conditions.forEach(candidates::and);
    FixedBitSet live = context.snapshot().live(segment);
    if (live != null) {
      candidates.and(live);
    }
    return candidates;
  }

  private boolean passes(int segment, int doc, IntPredicate test) {
    if (tested++ % Long.SIZE == 0) {
      context.checkDeadline();
    }
    try {
      return test.test(doc);
    } catch (EngineException failure) {
      FixedBitSet roots = context.segment(segment).roots();
      if (known || ((roots == null || roots.get(doc)) && context.matching(segment).get(doc))) {
        throw failure;
      }
      return false;
    }
  }
}
