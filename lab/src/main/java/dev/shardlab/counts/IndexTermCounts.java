package dev.shardlab.counts;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * How often the terms of one list occur in each index. A term is known by its number in the order
 * of the keys.
 *
 * @param leaders the terms whose counts are exact, in their true order
 */
public record IndexTermCounts(
    List<Index> indices, long[] totals, int[] leaders, IntFunction<String> labels) {
  /**
   * One index's terms.
   *
   * @param unlisted the highest count that a term may have which is not among them
   */
  public record Listing<K>(Map<K, Long> counts, long unlisted) {}

  /** The same, with the terms by descending count. */
  record Index(int[] terms, long[] counts, long unlisted) {}

  /**
   * @param exact how many of the leading terms have exact counts in every listing
   */
  public static <K> IndexTermCounts of(
      List<Listing<K>> listings,
      Comparator<? super K> keyOrder,
      Function<K, String> label,
      int exact) {
    List<K> keys =
        listings.stream()
            .flatMap(listing -> listing.counts().keySet().stream())
            .distinct()
            .sorted(keyOrder)
            .toList();
    Map<K, Integer> numbers = new HashMap<>();
    keys.forEach(key -> numbers.put(key, numbers.size()));
    long[] totals = new long[keys.size()];
    List<Index> indices = new ArrayList<>();
    for (Listing<K> listing : listings) {
      long[] counts = new long[keys.size()];
      listing.counts().forEach((key, count) -> counts[requireNonNull(numbers.get(key))] = count);
      int[] terms = byCount(counts, Integer.MAX_VALUE);
      IntStream.of(terms).forEach(term -> totals[term] += counts[term]);
      indices.add(
          new Index(
              terms,
              IntStream.of(terms).mapToLong(term -> counts[term]).toArray(),
              listing.unlisted()));
    }
    return new IndexTermCounts(
        indices, totals, byCount(totals, exact), term -> label.apply(keys.get(term)));
  }

  public int termCount() {
    return totals.length;
  }

  /** Whether no term of any index was left out. */
  public boolean isComplete() {
    return indices.stream().allMatch(index -> index.unlisted() == 0);
  }

  private static int[] byCount(long[] counts, int most) {
    return IntStream.range(0, counts.length)
        .filter(term -> counts[term] > 0)
        .mapToLong(term -> -SortKeys.of(counts[term], term))
        .sorted()
        .limit(most)
        .mapToInt(negated -> SortKeys.term(-negated))
        .toArray();
  }
}
