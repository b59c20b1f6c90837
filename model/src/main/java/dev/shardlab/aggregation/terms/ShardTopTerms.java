package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.BucketOrder;
import dev.shardlab.aggregation.BucketQueue;
import dev.shardlab.engine.TermsTraits;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.apache.lucene.util.IntsRef;

/** One shard's part in {@link Terms}: of all the terms that it has counted, keep the best. */
final class ShardTopTerms {
  private final ShardContext shard;
  private final BucketOrder order;
  private final boolean wantsEmptyTerms;
  private final TermLimits.Keep keep;
  private final TermCounts counts;
  private final boolean followedByChildren;
  private final boolean isValueless;

  ShardTopTerms(Terms request, ShardContext shard, TermCounts counts) {
    this.shard = shard;
    this.order = request.order();
    this.wantsEmptyTerms = request.limits().minDocCount() == 0;
    this.keep = request.limits().onShard(shard);
    this.counts = counts;
    this.followedByChildren = request.children().followNumbering() && !shard.exact();
    this.isValueless = request.usesOrdinals() && counts.hasNoOrdinals();
  }

  List<Terms.Partial> partials(int[] owners) {
    IntBinaryOperator ranking =
        order.comparator(counts::docCount, counts::compareKeys, counts::sortValues, null);
    List<int[]> chosen = new ArrayList<>(owners.length);
    long[] otherDocs = new long[owners.length];
    for (int i = 0; i < owners.length; i++) {
      shard.budget().check();
      IntsRef table = wantsEmptyTerms ? null : counts.countsByKey(owners[i]);
      if (table != null && shard.shortcuts().take(Shortcut.DENSE_TOP_TERMS, true)) {
        DenseTopTerms cut = DenseTopTerms.of(table, order, keep, ranking);
        chosen.add(cut.kept());
        otherDocs[i] = cut.otherDocs();
      } else {
        int[] candidates = candidates(owners[i]);
        int[] best = best(candidates, ranking);
        otherDocs[i] = docCount(candidates) - docCount(best);
        chosen.add(BucketQueue.best(best, best.length, counts::compareKeys));
      }
    }
    KeyStyle style = counts.style();
    List<Terms.Partial> partials = new ArrayList<>(owners.length);
    for (List<Term> terms :
        followedByChildren ? builtInEnginesOrder(chosen, ranking) : counts.build(chosen)) {
      partials.add(
          new Terms.Partial(
              style,
              terms,
              otherDocs[partials.size()],
              0,
              isValueless ? Terms.Origin.VALUELESS_SHARD : Terms.Origin.SHARD));
    }
    return partials;
  }

  /**
   * Builds the terms in the engine's order, which some children depend on, and lists them by key.
   */
  private List<List<Term>> builtInEnginesOrder(List<int[]> chosen, IntBinaryOperator ranking) {
    boolean asFilled = shard.engine().has(TermsTraits.TERMS_BUILT_AS_FILLED) && !order.isByKey();
    List<List<Term>> built =
        counts.build(
            chosen.stream()
                .map(
                    kept ->
                        asFilled
                            ? counts.sortedByFilling(kept)
                            : BucketQueue.best(kept, kept.length, ranking))
                .toList());
    built.forEach(terms -> terms.sort(Comparator.comparing(Term::key, KeyStyle::compare)));
    return built;
  }

  private int[] candidates(int owner) {
    int[] filled = counts.filled(owner);
    boolean emptyTermsCanWin = !order.isByCountDescending() || filled.length < keep.size();
    return wantsEmptyTerms && emptyTermsCanWin ? counts.filledOrNot(owner) : filled;
  }

  private int[] best(int[] candidates, IntBinaryOperator ranking) {
    if (candidates.length <= keep.size() && keep.minDocCount() == 0) {
      return candidates;
    }
    BucketQueue top = new BucketQueue(Math.min(keep.size(), candidates.length), ranking);
    long floor = keep.minDocCount();
    // Candidates mostly ascend by key, and a heap is slowest when each beats the one before.
    boolean backwards = order.isByKey() && !order.first().ascending();
    for (int i = 0; i < candidates.length; i++) {
      int candidate = candidates[backwards ? candidates.length - 1 - i : i];
      if (counts.docCount(candidate) >= floor) {
        top.offer(candidate);
        floor = order.isByCountDescending() && top.isFull() ? counts.docCount(top.worst()) : floor;
      }
    }
    return top.inAnyOrder();
  }

  private long docCount(int[] candidates) {
    long docs = 0;
    for (int candidate : candidates) {
      docs += counts.docCount(candidate);
    }
    return docs;
  }
}
