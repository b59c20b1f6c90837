package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketOrder;
import dev.shardlab.engine.EngineException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a coordinator knows of one list of terms ordered by count, between the rounds of Cao and
 * Wang's TPUT ("three-phase uniform threshold"). Immutable.
 *
 * <p>A term's count is at least what the shards have sent for it, and at most that plus the
 * <em>ceilings</em> of the shards that have not, a ceiling being the largest count that a shard
 * held back. The <em>bar</em> is the {@code size}-th largest lower bound: every winner reaches it.
 *
 * <ol>
 *   <li>{@link #best}: each shard sends its best terms, which sets the bar.
 *   <li>{@link #runnersUp}: each of the m shards sends every count of at least bar / m. The
 *       ceilings now add up to less than the bar, so no unseen term can win, or even tie.
 *   <li>{@link #finalists}: the terms whose upper bound reaches the bar are counted on every shard.
 *       Ties at the bar are all among them, so the request's order breaks them as the truth does.
 * </ol>
 */
public final class TermCountBounds {
  /** The sum of a term's counts so far, and of the ceilings of the shards that sent them. */
  private record Seen(long docCount, long coveredCeilings) {
    Seen plus(Seen other) {
      return new Seen(docCount + other.docCount, coveredCeilings + other.coveredCeilings);
    }
  }

  private final String name;
  private final Terms terms;
  private final List<List<Terms.Partial>> rounds;
  private final Map<Object, Seen> seen = new HashMap<>();
  private final long ceilings;
  private final long bar;

  public TermCountBounds(String name, Terms terms) {
    this(name, terms, List.of());
  }

  private TermCountBounds(String name, Terms terms, List<List<Terms.Partial>> rounds) {
    this.name = name;
    this.terms = terms;
    this.rounds = rounds;
    List<Terms.Partial> latest = rounds.isEmpty() ? List.of() : rounds.get(rounds.size() - 1);
    for (List<Terms.Partial> round : rounds) {
      for (int shard = 0; shard < round.size(); shard++) {
        for (Term term : round.get(shard).terms()) {
          seen.merge(term.key(), new Seen(term.docCount(), latest.get(shard).error()), Seen::plus);
        }
      }
    }
    this.ceilings = latest.stream().mapToLong(Terms.Partial::error).sum();
    this.bar =
        seen.values().stream()
            .map(Seen::docCount)
            .sorted(Comparator.reverseOrder())
            .skip(terms.limits().size() - 1L)
            .findFirst()
            .orElse(0L);
  }

  /** Takes the answer of every shard to a round, in the same order each time. */
  public TermCountBounds plus(List<Terms.Partial> round) {
    requireOneKindOfKey(round);
    List<List<Terms.Partial>> all = new ArrayList<>(rounds);
    all.add(round);
    return new TermCountBounds(name, terms, all);
  }

  /**
   * Whether every winner has been seen. If nothing but empty terms was held back, those that can
   * win were among some shard's best: fewer than {@code size} terms rank before them anywhere.
   */
  public boolean hasSeenEveryWinner() {
    return ceilings == 0 || ceilings < bar;
  }

  public TermsRound best() {
    return new TermsRound(countsOnly(), new TermsRound.Best());
  }

  public TermsRound runnersUp() {
    int shards = rounds.get(0).size();
    long threshold = Math.max(1, (bar + shards - 1) / shards);
    return new TermsRound(countsOnly(), new TermsRound.RunnersUp(threshold));
  }

  public TermsRound finalists() {
    List<Object> keys =
        seen.entrySet().stream()
            .filter(entry -> upperBound(entry.getValue()) >= bar)
            .map(Map.Entry::getKey)
            .sorted(KeyStyle::compare)
            .toList();
    return new TermsRound(
        terms, new TermsRound.Finalists(keys, hasSeenEveryWinner() ? 0 : ceilings));
  }

  private long upperBound(Seen term) {
    return term.docCount() + ceilings - term.coveredCeilings();
  }

  /** Sub-aggregations wait for the finalists, and so does any order by them. */
  private Terms countsOnly() {
    List<BucketOrder.Criterion> criteria =
        terms.order().criteria().stream()
            .filter(criterion -> criterion.by() != BucketOrder.By.CHILD)
            .toList();
    return new Terms(
        terms.sources(),
        terms.limits(),
        new BucketOrder(criteria),
        false,
        null,
        terms.executionHint(),
        Aggregations.NONE);
  }

  /** Different longs can become one double, and then a shard's ceiling is no longer a bound. */
  private void requireOneKindOfKey(List<Terms.Partial> round) {
    long kinds =
        round.stream()
            .map(Terms.Partial::style)
            .filter(style -> style.kind() != KeyStyle.Kind.UNMAPPED)
            .map(style -> style.parts().isEmpty() ? List.of(style) : style.parts())
            .map(parts -> parts.stream().map(KeyStyle::kind).toList())
            .distinct()
            .count();
    if (kinds > 1) {
      throw EngineException.unsupported(
          "[terms_reduce] on [" + name + "], whose field has different types in these indices,");
    }
  }
}
