package dev.shardlab.report;

import dev.shardlab.audit.ValuePaths;
import dev.shardlab.lab.Measurement;
import dev.shardlab.report.html.Chart;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Comparisons;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One picture of where a panel is furthest off: the reported numbers beside the true ones. */
final class PanelChart {
  private static final int MOST_BARS = 10;

  private record Bar(String label, Value value, double weight) {}

  private PanelChart() {}

  /** Null if nothing differs that could be drawn. */
  static @Nullable Chart of(Measurement measurement) {
    List<Comparison.Buckets> withWrongKeys = new ArrayList<>();
    Comparisons.forEach(
        measurement.aggregations(),
        (path, comparison) -> {
          if (comparison instanceof Comparison.Buckets list
              && !(list.missing().isEmpty() && list.intruders().isEmpty())) {
            withWrongKeys.add(list);
          }
        });
    Differences.Worst worst = measurement.differences().worst();
    if (!withWrongKeys.isEmpty()) {
      return ofList(withWrongKeys.get(0), List.of(), "");
    }
    return worst == null ? null : along(measurement.aggregations(), worst);
  }

  /** Draws the innermost list on the way to the worst value. */
  private static Chart along(List<Comparison> top, Differences.Worst worst) {
    List<String> path = worst.path();
    Comparison.Buckets innermost = null;
    int inside = 0;
    List<Comparison> level = top;
    for (int step = 0; step < path.size(); step++) {
      String name = path.get(step);
      Comparison found =
          level.stream()
              .filter(each -> each.outline().name().equals(name))
              .findFirst()
              .orElse(null);
      if (found instanceof Comparison.Single single) {
        level = single.children();
      } else if (found instanceof Comparison.Buckets list) {
        String key = path.get(++step);
        level =
            list.reported().stream()
                .filter(row -> row.key().equals(key))
                .findFirst()
                .orElseThrow()
                .children();
        innermost = list;
        inside = step + 1;
      }
    }
    String name = path.get(path.size() - 1);
    return innermost == null
        ? bars(name, List.of(new Bar(name, worst.value(), 0)))
        : ofList(innermost, path.subList(inside, path.size()), worst.value().name());
  }

  /** Of a long list, the buckets that are furthest off. */
  private static Chart ofList(Comparison.Buckets list, List<String> path, String key) {
    List<Bar> all = new ArrayList<>();
    for (Comparison.Row row :
        Stream.concat(list.reported().stream(), list.missing().stream()).toList()) {
      Value value = ValuePaths.find(row.count(), row.children(), path, key);
      if (value != null) {
        String remark =
            Double.isNaN(row.count().reported())
                ? " (missing)"
                : row.belongs() ? "" : " (does not belong)";
        all.add(
            new Bar(
                Words.key(row.key()) + remark,
                value,
                remark.isEmpty() ? Math.abs(value.relativeError()) : Double.POSITIVE_INFINITY));
      }
    }
    List<Bar> worst =
        all.stream()
            .sorted(Comparator.comparingDouble(bar -> -bar.weight()))
            .limit(MOST_BARS)
            .toList();
    String what = path.isEmpty() ? "Documents" : path.get(path.size() - 1);
    return bars(
        what
            + " by "
            + list.outline().name()
            + (all.size() > MOST_BARS ? ": the " + MOST_BARS + " furthest off" : ""),
        all.stream().filter(worst::contains).toList());
  }

  private static Chart bars(String title, List<Bar> bars) {
    return new Chart.Bars(
        Words.printable(title),
        bars.stream().map(Bar::label).toList(),
        List.of(
            new Chart.Series(
                "Reported", Tone.BAD, bars.stream().map(bar -> bar.value().reported()).toList()),
            new Chart.Series(
                "True", Tone.PLAIN, bars.stream().map(bar -> bar.value().truth()).toList())));
  }
}
