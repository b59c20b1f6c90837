package dev.shardlab.accuracy;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sum of what is wrong with an answer, at every depth.
 *
 * @param misordered lists whose right buckets are in the wrong order
 * @param boundsExceeded counts that are further off than the engine said they could be
 * @param worst the value with the largest relative error, if any is wrong
 */
public record Verdict(
    int values,
    int wrongValues,
    int missing,
    int intruders,
    int misordered,
    int boundsExceeded,
    @Nullable Worst worst) {
  /** A value, and the names and keys that lead to it. */
  public record Worst(List<String> path, Value value) {}

  public static Verdict of(List<Comparison> comparisons) {
    Count count = new Count();
    comparisons.forEach(count::add);
    return new Verdict(
        count.values,
        count.wrongValues,
        count.missing,
        count.intruders,
        count.misordered,
        count.boundsExceeded,
        count.worst);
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

  private static final class Count {
    private final Deque<String> path = new ArrayDeque<>();
    private int values;
    private int wrongValues;
    private int missing;
    private int intruders;
    private int misordered;
    private int boundsExceeded;
    private @Nullable Worst worst;

    void add(Comparison comparison) {
      path.addLast(comparison.outline().name());
      if (comparison instanceof Comparison.Metric metric) {
        metric.values().forEach(this::add);
        Comparison.Keys keys = metric.keys();
        values += keys == null ? 0 : 1;
        wrongValues += keys == null || keys.isRight() ? 0 : 1;
      } else if (comparison instanceof Comparison.Single single) {
        add(single.count());
        single.children().forEach(this::add);
      } else if (comparison instanceof Comparison.Buckets list) {
        missing += list.missing().size();
        misordered += list.inOrder() ? 0 : 1;
        list.reported().forEach(this::add);
      }
      path.removeLast();
    }

    private void add(Comparison.Row row) {
      path.addLast(row.key());
      intruders += row.belongs() ? 0 : 1;
      Long bound = row.bound();
      boundsExceeded +=
          bound != null && bound >= 0 && Math.abs(row.count().error()) > bound ? 1 : 0;
      if (!Double.isNaN(row.count().truth())) {
        add(row.count());
      }
      row.traits().forEach(this::add);
      row.children().forEach(this::add);
      path.removeLast();
    }

    private void add(Value value) {
      values++;
      if (value.isRight()) {
        return;
      }
      wrongValues++;
      if (worst == null
          || Math.abs(value.relativeError()) > Math.abs(worst.value().relativeError())) {
        worst = new Worst(List.copyOf(path), value);
      }
    }
  }
}
