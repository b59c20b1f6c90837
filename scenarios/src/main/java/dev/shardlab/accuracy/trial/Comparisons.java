package dev.shardlab.accuracy.trial;

import dev.shardlab.accuracy.Comparison;
import dev.shardlab.accuracy.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Picks one aggregation out of a compared answer, wherever it occurs. */
public final class Comparisons {
  private Comparisons() {}

  /**
   * The verdict on the aggregation at this path, without those inside it.
   *
   * @param enters which buckets of the lists above it to look into
   */
  public static Verdict verdictAt(
      List<Comparison> level, List<String> path, Predicate<Comparison.Row> enters) {
    List<Comparison> found = new ArrayList<>();
    collect(level, path, enters, found);
    return Verdict.of(found);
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
      if (rest.isEmpty()) {
        found.add(withoutChildren(comparison));
      } else if (comparison instanceof Comparison.Single single) {
        collect(single.children(), rest, enters, found);
      } else if (comparison instanceof Comparison.Buckets list) {
        list.reported().stream()
            .filter(enters)
            .forEach(row -> collect(row.children(), rest, enters, found));
      }
    }
  }

  private static Comparison withoutChildren(Comparison comparison) {
    if (comparison instanceof Comparison.Single single) {
      return new Comparison.Single(single.outline(), single.count(), List.of());
    }
    if (comparison instanceof Comparison.Buckets list && !list.outline().children().isEmpty()) {
      return new Comparison.Buckets(
          list.outline(),
          list.reported().stream().map(Comparisons::withoutChildren).toList(),
          list.missing(),
          list.inOrder(),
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
