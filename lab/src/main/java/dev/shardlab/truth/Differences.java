package dev.shardlab.truth;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sum of what differs between an answer and the truth, at every depth.
 *
 * @param misordered lists whose right buckets are in the wrong order
 * @param boundsExceeded counts that are further off than the engine said they could be
 * @param worst the value with the largest relative error, if any is wrong
 * @param toleranceNeeded the least that would excuse every value and every change of order
 */
public record Differences(
    Compared compared,
    int wrongValues,
    int missing,
    int intruders,
    int misordered,
    int boundsExceeded,
    @Nullable Worst worst,
    double toleranceNeeded) {

  /**
   * How much there was to compare.
   *
   * @param values those that neither side has included
   * @param absentValues those that neither side has, such as the mean of nothing
   * @param bounds counts for which the engine gave one
   * @param unchecked why, for each aggregation whose truth was not found somewhere
   */
  public record Compared(
      int values, int absentValues, int lists, int bounds, List<String> unchecked) {}

  /** A value, and the names and keys that lead to it. */
  public record Worst(List<String> path, Value value) {}

  public static Differences of(List<Comparison> comparisons) {
    Count count = new Count();
    comparisons.forEach(count::add);
    return new Differences(
        new Compared(
            count.values,
            count.absentValues,
            count.lists,
            count.bounds,
            List.copyOf(count.unchecked.values())),
        count.wrongValues,
        count.missing,
        count.intruders,
        count.misordered,
        count.boundsExceeded,
        count.worst,
        count.toleranceNeeded);
  }

  /** The same without the values. */
  public Differences ofKeysAndOrder() {
    return new Differences(
        new Compared(0, 0, compared.lists(), 0, compared.unchecked()),
        0,
        missing,
        intruders,
        misordered,
        0,
        null,
        misordered == 0 ? 0 : toleranceNeeded);
  }

  public int values() {
    return compared.values();
  }

  /**
   * Whether the truth was found for everything. Otherwise the rest speaks of the part that has one.
   */
  public boolean isComplete() {
    return compared.unchecked().isEmpty();
  }

  public boolean hasRightKeys() {
    return missing == 0 && intruders == 0;
  }

  public boolean hasRightOrder() {
    return hasRightKeys() && misordered == 0;
  }

  public boolean isRight() {
    return hasRightOrder() && wrongValues == 0;
  }

  /** True for an answer that is right, too. */
  public boolean isWithin(double tolerance) {
    return hasRightKeys() && toleranceNeeded <= tolerance;
  }

  /**
   * The largest relative error without its sign. It is infinite for a wrong hit, which has no size.
   */
  public double worstError() {
    if (worst != null) {
      return Math.abs(worst.value().relativeError());
    }
    return wrongValues == 0 ? 0 : Double.POSITIVE_INFINITY;
  }

  private static final class Count {
    private final Deque<String> path = new ArrayDeque<>();
    private final Map<String, String> unchecked = new LinkedHashMap<>();
    private int values;
    private int absentValues;
    private int lists;
    private int bounds;
    private int wrongValues;
    private int missing;
    private int intruders;
    private int misordered;
    private int boundsExceeded;
    private @Nullable Worst worst;
    private double toleranceNeeded;

    void add(Comparison comparison) {
      if (comparison instanceof Comparison.Unchecked gap) {
        unchecked.putIfAbsent(
            gap.outline().name(),
            "The truth of " + gap.outline().name() + " was not found. " + gap.why().reason());
        if (gap.why().known() != null || gap.why().equals(Unproved.SCRIPTED)) {
          add(gap.known());
        }
        return;
      }
      path.addLast(comparison.outline().name());
      if (comparison instanceof Comparison.Metric metric) {
        metric.values().forEach(this::add);
        Comparison.Keys keys = metric.keys();
        values += keys == null ? 0 : 1;
        if (keys != null && !keys.isRight()) {
          wrongValues++;
          toleranceNeeded = Double.POSITIVE_INFINITY;
        }
      } else if (comparison instanceof Comparison.Single single) {
        add(single.count());
        single.children().forEach(this::add);
      } else if (comparison instanceof Comparison.Buckets list) {
        lists++;
        missing += list.missing().size();
        misordered += list.inOrder() ? 0 : 1;
        toleranceNeeded = Math.max(toleranceNeeded, list.orderError());
        list.reported().forEach(this::add);
      }
      path.removeLast();
    }

    private void add(Comparison.Row row) {
      path.addLast(row.key());
      intruders += row.belongs() ? 0 : 1;
      Long bound = row.bound();
      if (bound != null && bound >= 0) {
        bounds++;
        boundsExceeded += Math.abs(row.count().error()) > bound ? 1 : 0;
      }
      if (!Double.isNaN(row.count().truth())) {
        add(row.count());
        row.traits().forEach(this::add);
        row.children().forEach(this::add);
      }
      path.removeLast();
    }

    private void add(Value value) {
      values++;
      absentValues += value.isAbsent() ? 1 : 0;
      if (value.isRight()) {
        return;
      }
      wrongValues++;
      toleranceNeeded = Math.max(toleranceNeeded, value.approximationError());
      if (worst == null
          || Math.abs(value.relativeError()) > Math.abs(worst.value().relativeError())) {
        worst = new Worst(List.copyOf(path), value);
      }
    }
  }
}
