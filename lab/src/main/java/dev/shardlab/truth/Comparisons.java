package dev.shardlab.truth;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Picks one aggregation out of a compared answer, wherever it occurs. */
public final class Comparisons {
  private Comparisons() {}

  /**
   * The differences in the aggregation at this path, without those inside it.
   *
   * @param enters which buckets of the lists above it to look into
   */
  public static Differences differencesAt(
      List<Comparison> level, List<String> path, Predicate<Comparison.Row> enters) {
    List<Comparison> found = new ArrayList<>();
    collect(level, path, enters, found);
    return Differences.of(found);
  }

  /** Every comparison at any depth, each with the names that lead to it. */
  public static void forEach(List<Comparison> level, BiConsumer<List<String>, Comparison> visitor) {
    forEach(level, List.of(), visitor);
  }

  private static void forEach(
      List<Comparison> level, List<String> above, BiConsumer<List<String>, Comparison> visitor) {
    for (Comparison comparison : level) {
      List<String> path =
          Stream.concat(above.stream(), Stream.of(comparison.outline().name())).toList();
      visitor.accept(path, comparison);
      if (comparison instanceof Comparison.Single single) {
        forEach(single.children(), path, visitor);
      } else if (comparison instanceof Comparison.Buckets list) {
        list.reported().forEach(row -> forEach(row.children(), path, visitor));
      }
    }
  }

  private static void collect(
      List<Comparison> level,
      List<String> path,
      Predicate<Comparison.Row> enters,
      List<Comparison> found) {
    List<String> rest = path.subList(1, path.size());
    for (Comparison comparison : level) {
      if (!comparison.outline().name().equals(path.get(0))) {
        continue;
      }
      if (rest.isEmpty() || comparison instanceof Comparison.Unchecked) {
        found.add(withoutChildren(comparison));
      } else if (comparison instanceof Comparison.Single single) {
        collect(single.children(), rest, enters, found);
      } else if (comparison instanceof Comparison.Buckets list) {
        list.reported().stream()
            .filter(row -> !Double.isNaN(row.count().truth()))
            .filter(enters)
            .forEach(row -> collect(row.children(), rest, enters, found));
      }
    }
  }

  private static Comparison withoutChildren(Comparison comparison) {
    if (comparison instanceof Comparison.Unchecked gap) {
      return new Comparison.Unchecked(gap.outline(), gap.why(), withoutChildren(gap.known()));
    }
    if (comparison instanceof Comparison.Single single) {
      return new Comparison.Single(single.outline(), single.count(), List.of());
    }
    if (comparison instanceof Comparison.Buckets list && !list.outline().children().isEmpty()) {
      return new Comparison.Buckets(
          list.outline(),
          list.reported().stream().map(Comparisons::withoutChildren).toList(),
          list.missing(),
          list.inOrder(),
          list.orderError(),
          list.bound(),
          list.tie());
    }
    return comparison;
  }

  private static Comparison.Row withoutChildren(Comparison.Row row) {
    return new Comparison.Row(
        row.key(),
        row.count(),
        row.belongs(),
        row.trueRank(),
        row.tied(),
        row.bound(),
        row.traits(),
        List.of());
  }
}
