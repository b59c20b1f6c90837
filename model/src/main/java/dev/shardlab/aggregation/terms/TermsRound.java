package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketQueue;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One round of a {@link TermCountBounds} on a shard: a top-level {@link Terms} that sends the terms
 * which the coordinator asks for. A partial's {@code error} is the largest count that the shard did
 * not send. It must run as an exact search, so that nothing else cuts.
 */
public record TermsRound(Terms terms, Wanted wanted) implements Aggregation<Terms.Partial> {
  /** Which terms a shard sends. */
  public sealed interface Wanted {}

  /** Its best {@code shard_size}. */
  record Best() implements Wanted {}

  /** Those after the {@link Best} that have at least so many documents. */
  record RunnersUp(long docCount) implements Wanted {}

  /**
   * These, wherever they rank.
   *
   * @param error how many documents a winner that is not among them may have; 0 if there is none
   */
  record Finalists(List<Object> keys, long error) implements Wanted {}

  @Override
  public Aggregations children() {
    return terms.children();
  }

  @Override
  public boolean needsEveryShard() {
    return terms.needsEveryShard();
  }

  @Override
  public Stream<FieldRead> reads() {
    return terms.reads();
  }

  @Override
  public Collector<Terms.Partial> collector(ShardContext shard, int owners) {
    TermCounts counts = terms.counts(shard, owners);
    return counts.collector(terms.limits().shardSize(), root -> List.of(partial(counts)));
  }

  @Override
  public Terms.Partial reduce(List<Terms.Partial> partials, Reduction reduction) {
    return terms.reduce(partials, reduction);
  }

  @Override
  public Result finish(Terms.Partial reduced, Reduction reduction) {
    long error = wanted instanceof Finalists finalists ? finalists.error() : Terms.UNKNOWN_ERROR;
    return terms.finish(
        new Terms.Partial(
            reduced.style(), reduced.terms(), reduced.otherDocs(), error, Terms.Origin.REDUCTION),
        reduction);
  }

  private Terms.Partial partial(TermCounts counts) {
    int[] all = terms.limits().minDocCount() == 0 ? counts.filledOrNot(0) : counts.filled(0);
    BitSet known = wanted instanceof Finalists ? new BitSet() : best(all, counts);
    BitSet sent = known;
    if (wanted instanceof RunnersUp runnersUp) {
      sent = new BitSet();
      IntStream.range(0, all.length)
          .filter(i -> !known.get(i) && counts.docCount(all[i]) >= runnersUp.docCount())
          .forEach(sent::set);
    } else if (wanted instanceof Finalists finalists) {
      Set<Object> keys = new HashSet<>(finalists.keys());
      IntStream.range(0, all.length)
          .filter(i -> keys.contains(counts.key(all[i])))
          .forEach(sent::set);
    }
    known.or(sent);
    var heldBack =
        IntStream.range(0, all.length)
            .filter(i -> !known.get(i))
            .mapToLong(i -> counts.docCount(all[i]))
            .summaryStatistics();
    int[] chosen = sent.stream().map(i -> all[i]).toArray();
    int[] byKey = BucketQueue.best(chosen, chosen.length, counts::compareKeys);
    return new Terms.Partial(
        counts.style(),
        counts.build(List.of(byKey)).get(0),
        heldBack.getSum(),
        Math.max(0, heldBack.getMax()),
        Terms.Origin.SHARD);
  }

  /** The positions in {@code all} of the best terms. */
  private BitSet best(int[] all, TermCounts counts) {
    var ranking =
        terms.order().comparator(counts::docCount, counts::compareKeys, counts::sortValues, null);
    BitSet best = new BitSet();
    Arrays.stream(
            BucketQueue.best(
                IntStream.range(0, all.length).toArray(),
                terms.limits().shardSize(),
                (a, b) -> ranking.applyAsInt(all[a], all[b])))
        .forEach(best::set);
    return best;
  }
}
