package dev.shardlab.inplace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Some of a bucket's values, by their positions among all of them in ascending order. A look-up
 * that they do not settle gives NaN or -1, and is noted as a gap to close.
 */
final class SortedValues {
  /**
   * Positions whose values are unknown but for the first and the last. No value outside is equal to
   * one inside.
   *
   * @param next the value after the last, or null
   */
  record Gap(long first, long last, double least, double greatest, @Nullable Double next) {
    long count() {
      return last - first + 1;
    }
  }

  private final long count;
  private final NavigableMap<Long, Double> known = new TreeMap<>();

  /** With a guess at each value that is looked for. */
  private final Map<Gap, Set<Double>> gaps = new LinkedHashMap<>();

  SortedValues(long count) {
    this.count = count;
  }

  long count() {
    return count;
  }

  int knownPositions() {
    return known.size();
  }

  void put(long position, double value) {
    if (position >= 0 && position < count) {
      known.put(position, value);
    }
  }

  /** The gaps that look-ups have met since the last call. */
  Map<Gap, Set<Double>> takeGaps() {
    Map<Gap, Set<Double>> met = new LinkedHashMap<>(gaps);
    gaps.clear();
    return met;
  }

  /** The first and the last position must be known. */
  double at(long position) {
    if (position < 0 || position >= count) {
      return Double.NaN;
    }
    Map.Entry<Long, Double> below = requireNonNull(known.floorEntry(position));
    Map.Entry<Long, Double> above = requireNonNull(known.ceilingEntry(position));
    if (below.getValue().equals(above.getValue())) {
      return below.getValue();
    }
    double share = (double) (position - below.getKey()) / (above.getKey() - below.getKey());
    note(below, above, below.getValue() * (1 - share) + above.getValue() * share);
    return Double.NaN;
  }

  /** How many values are at most this one. */
  long countUpTo(double value) {
    if (Double.isNaN(value)) {
      return -1;
    }
    Map.Entry<Long, Double> below = null;
    for (Map.Entry<Long, Double> above : known.entrySet()) {
      if (above.getValue() > value) {
        if (below == null || below.getKey() + 1 == above.getKey()) {
          return above.getKey();
        }
        note(below, above, Math.nextUp(value));
        return -1;
      }
      below = above;
    }
    return count;
  }

  /** As {@link QuantileMethod#EXACT} defines it. */
  double percentile(double percent) {
    double position = percent / 100 * (count - 1);
    long below = (long) position;
    double low = at(below);
    return position == below ? low : low + (position - below) * (at(below + 1) - low);
  }

  /** Every value, with the one before it in the place of one that is unknown. */
  double[] filledIn() {
    double[] values = new double[Math.toIntExact(count)];
    known.forEach(
        (position, value) ->
            Arrays.fill(
                values,
                position.intValue(),
                requireNonNullElse(known.higherKey(position), count).intValue(),
                value));
    return values;
  }

  boolean isComplete() {
    return known.entrySet().stream()
        .allMatch(
            entry -> {
              Map.Entry<Long, Double> next = known.higherEntry(entry.getKey());
              return next == null
                  || next.getKey() == entry.getKey() + 1
                  || next.getValue().equals(entry.getValue());
            });
  }

  private void note(Map.Entry<Long, Double> below, Map.Entry<Long, Double> above, double guess) {
    Gap gap =
        new Gap(
            below.getKey(),
            above.getKey(),
            below.getValue(),
            above.getValue(),
            known.get(above.getKey() + 1));
    gaps.computeIfAbsent(gap, unused -> new TreeSet<>()).add(guess);
  }
}
