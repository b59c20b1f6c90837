package dev.shardlab.aggregation.terms;

import static dev.shardlab.aggregation.terms.Terms.UNKNOWN_ERROR;

import dev.shardlab.aggregation.BucketOrder;
import dev.shardlab.aggregation.BucketQueue;
import dev.shardlab.aggregation.MergedLists;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.SortedMerge;
import dev.shardlab.engine.TermsTraits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Merges the shards' lists for {@link Terms}, and works out the bounds as the engines do. */
final class TermsReducer {
  private static final Comparator<Object> BY_KEY = KeyStyle::compare;

  private final Terms request;
  private final BucketOrder order;
  private final Reduction reduction;

  TermsReducer(Terms request, Reduction reduction) {
    this.request = request;
    this.order = request.order();
    this.reduction = reduction;
  }

  Terms.Partial reduce(List<Terms.Partial> all) {
    List<Terms.Partial> partials = withoutHidden(all);
    KeyStyle style = commonStyle(partials);
    if (reduction.isInGap() && !reduction.exact()) {
      return new Terms.Partial(style, List.of(), 0, 0, Terms.Origin.REDUCTION);
    }
    long[] errors = new long[partials.size()];
    long totalError = 0;
    long otherDocs = 0;
    for (int i = 0; i < errors.length; i++) {

      errors[i] = errorOf(partials.get(i));
      boolean unknown = totalError == UNKNOWN_ERROR || errors[i] == UNKNOWN_ERROR;
      totalError = unknown ? UNKNOWN_ERROR : totalError + errors[i];
      otherDocs += partials.get(i).otherDocs();
    }
    List<Term> merged = merge(partials, style, errors, totalError);
    TermLimits.Keep keep = request.limits().in(reduction);
    merged.removeIf(term -> term.docCount() < keep.minDocCount());
    List<Term> kept =
        reduction.phase() == Reduction.Phase.BATCH
            ? pruned(merged)
            : best(merged, reduction.exact() ? merged.size() : keep.size());
    if (reduction.phase() != Reduction.Phase.BATCH) {
      otherDocs += docCount(merged) - docCount(kept.subList(0, Math.min(keep.size(), kept.size())));
    }
    kept.replaceAll(term -> term.reduceChildren(request.children(), reduction));
    boolean aloneAndWhole =
        partials.size() == 1
            && totalError != UNKNOWN_ERROR
            && (partials.get(0).error() <= 0
                || reduction.engine().has(TermsTraits.LONE_LIST_FORGETS_BOUND));
    return new Terms.Partial(
        style, kept, otherDocs, aloneAndWhole ? 0 : totalError, Terms.Origin.REDUCTION);
  }

  /** Tuples take their types only from the shards that have any. */
  private KeyStyle commonStyle(List<Terms.Partial> partials) {
    boolean filledOnly =
        request.sources().size() > 1
            && partials.stream().anyMatch(partial -> !partial.terms().isEmpty());
    KeyStyle style = KeyStyle.UNMAPPED;
    for (Terms.Partial partial : partials) {
      style = filledOnly && partial.terms().isEmpty() ? style : style.join(partial.style());
    }
    return style;
  }

  private List<Terms.Partial> withoutHidden(List<Terms.Partial> partials) {
    boolean hides =
        !reduction.exact()
            && reduction.engine().has(TermsTraits.NUMBERS_HIDE_STRINGS)
            && partials.stream()
                .map(partial -> partial.style().kind())
                .filter(kind -> kind != KeyStyle.Kind.UNMAPPED)
                .limit(1)
                .anyMatch(KeyStyle.Kind.LONG::equals);
    return hides
        ? partials.stream()
            .filter(partial -> partial.style().kind() != KeyStyle.Kind.STRING)
            .toList()
        : partials;
  }

  /** The documents of the terms that this drops are missing from {@code sum_other_doc_count}. */
  private List<Term> pruned(List<Term> merged) {
    TermLimits limits = request.limits();
    return !reduction.exact()
            && order.isByKey()
            && limits.minDocCount() == 0
            && reduction.engine().has(TermsTraits.BATCHES_PRUNE_BY_KEY)
        ? merged.subList(0, Math.min(limits.size(), merged.size()))
        : merged;
  }

  private List<Term> merge(
      List<Terms.Partial> partials, KeyStyle style, long[] errors, long totalError) {
    List<List<Term>> lists = new ArrayList<>(partials.size());
    for (Terms.Partial partial : partials) {
      lists.add(Term.restyle(partial.terms(), partial.style(), style));
    }

    boolean isStable =
        reduction.engine().has(TermsTraits.VALUELESS_SHARD_MAKES_MERGE_STABLE)
            && !order.isByKey()
            && partials.stream()
                .anyMatch(partial -> partial.origin() == Terms.Origin.VALUELESS_SHARD);
    MergedLists runs =
        (isStable ? SortedMerge.STABLE : SortedMerge.LUCENE_HEAP)
            .runs(lists, Term::key, mergesDescending() ? BY_KEY.reversed() : BY_KEY);
    List<Term> merged = new ArrayList<>(runs.count());
    for (int run = 0; run < runs.count(); run++) {
      List<Term> same = runs.items(run, lists);
      int first = runs.start(run);
      merged.add(
          Term.sum(same, boundOf(same, sender -> errors[runs.list(first + sender)], totalError)));
    }
    return merged;
  }

  /** The most documents that a term may have on a shard that did not send it. */
  private long errorOf(Terms.Partial partial) {
    if (reduction.exact()
        || partial.terms().size() < request.limits().shardSize()
        || order.isByKey()) {
      return 0;
    }
    if (!order.isByCountDescending()) {
      return UNKNOWN_ERROR;
    }
    if (request.sources().size() > 1
        && reduction.engine().has(TermsTraits.MULTI_TERMS_BOUND_IS_ZERO)) {
      return 0;
    }
    if (partial.error() > 0
        || (partial.reduced() && reduction.engine().has(TermsTraits.KEEPS_ERROR_OF_ZERO))) {
      return partial.error();
    }
    long least = Long.MAX_VALUE;
    for (Term term : partial.terms()) {
      least = Math.min(least, term.docCount());
    }
    return least;
  }

  /**
   * The errors of the shards that did not send the term. The engines take the senders' errors from
   * the total, and there an error of 1 gives -1, which they mistake for "unknown" and stop at.
   */
  private long boundOf(List<Term> same, IntToLongFunction errors, long totalError) {
    if (totalError == UNKNOWN_ERROR) {
      return UNKNOWN_ERROR;
    }
    boolean anyShardDecides = !reduction.engine().has(TermsTraits.FIRST_ERROR_DECIDES_BOUND);
    boolean firstOnly =
        request.sources().size() > 1
            && reduction.engine().has(TermsTraits.MULTI_TERMS_ERROR_FIRST_SHARD);
    int senders = firstOnly ? 1 : same.size();
    long correction = 0;
    for (int i = 0; i < senders && correction != UNKNOWN_ERROR; i++) {
      long own = same.get(i).extra() - errors.applyAsLong(i);
      correction = anyShardDecides && own == UNKNOWN_ERROR ? UNKNOWN_ERROR : correction + own;
    }
    return totalError + correction;
  }

  /** The terms are in the order of their merge, so their positions stand for their keys. */
  private List<Term> best(List<Term> terms, int size) {
    long[] docCounts = new long[terms.size()];
    Arrays.setAll(docCounts, i -> terms.get(i).docCount());
    IntBinaryOperator ranking =
        order.comparator(
            i -> docCounts[i],
            mergesDescending() ? (a, b) -> b - a : (a, b) -> a - b,
            path -> {
              double[] values =
                  terms.stream()
                      .mapToDouble(
                          term -> request.children().sortValue(path, term.parts(), reduction))
                      .toArray();
              return i -> values[i];
            },
            reduction.engine());
    List<Term> best = new ArrayList<>();
    for (int i : BucketQueue.best(IntStream.range(0, terms.size()).toArray(), size, ranking)) {
      best.add(terms.get(i));
    }
    return best;
  }

  private boolean mergesDescending() {
    return order.isByKey() && !order.first().ascending();
  }

  private static long docCount(List<Term> terms) {
    long docs = 0;
    for (Term term : terms) {
      docs += term.docCount();
    }
    return docs;
  }
}
