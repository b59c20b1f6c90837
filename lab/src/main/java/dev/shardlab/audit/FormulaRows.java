package dev.shardlab.audit;

import dev.shardlab.dashboard.AggregationLabels;
import dev.shardlab.dashboard.TimeSpan;
import dev.shardlab.dashboard.formula.Formula;
import dev.shardlab.json.Json;
import dev.shardlab.question.Outline;
import dev.shardlab.truth.Comparison;
import dev.shardlab.truth.Value;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Computes a panel's formulas from the reported values, and again from the true ones. */
final class FormulaRows {
  /** An innermost bucket, or the whole answer if it has no list. */
  private record Leaf(Object owner, Value count, List<Comparison> inside, double intervalMillis) {}

  private final PanelQuestion asked;
  private final List<Leaf> leaves = new ArrayList<>();
  private final Map<List<String>, List<Integer>> series = new LinkedHashMap<>();

  private FormulaRows(PanelQuestion asked) {
    this.asked = asked;
  }

  /** The values to add to each innermost row, or to the answer's own list of aggregations. */
  static IdentityHashMap<Object, List<Comparison>> compute(
      PanelQuestion asked, List<Comparison> answer) {
    IdentityHashMap<Object, List<Comparison>> computed = new IdentityHashMap<>();
    if (asked.search().formulas().isEmpty()) {
      return computed;
    }
    FormulaRows rows = new FormulaRows(asked);
    if (!rows.collect(answer, List.of(), null)) {
      Comparison.Single whole =
          answer.stream()
              .filter(
                  each ->
                      each.outline().name().equals(PanelQuestion.COUNT)
                          || each.outline().kind().equals("random_sampler"))
              .map(Comparison.Single.class::cast)
              .findFirst()
              .orElse(null);
      rows.add(
          whole == null
              ? new Leaf(answer, new Value("", Double.NaN, Double.NaN), answer, Double.NaN)
              : new Leaf(
                  answer,
                  whole.count(),
                  whole.children().isEmpty() ? answer : whole.children(),
                  Double.NaN),
          List.of());
    }
    asked
        .search()
        .formulas()
        .forEach(
            (label, formula) -> {
              double[] reported = formula.evaluate(rows.of(Value::reported));
              double[] truth = formula.evaluate(rows.of(Value::truth));
              double[] byDefinition =
                  formula.evaluate(
                      rows.of(
                          value ->
                              Double.isNaN(value.byDefinition())
                                  ? value.truth()
                                  : value.byDefinition()));
              Outline outline = new Outline(label, "formula", Json.object(), List.of());
              for (int row = 0; row < reported.length; row++) {
                Value value =
                    new Value("value", reported[row], truth[row], Double.NaN, byDefinition[row]);
                if (!value.isAbsent()) {
                  computed
                      .computeIfAbsent(rows.leaves.get(row).owner(), owner -> new ArrayList<>())
                      .add(new Comparison.Metric(outline, List.of(value), Map.of(), null));
                }
              }
            });
    return computed;
  }

  /**
   * Returns whether this level has a list, at any depth.
   *
   * @param keys the names and keys above it, without those of histograms
   * @param histogram the innermost one above it
   */
  private boolean collect(List<Comparison> level, List<String> keys, @Nullable Outline histogram) {
    boolean hasList = false;
    for (Comparison comparison : level) {
      Outline outline = comparison.outline();
      if (comparison instanceof Comparison.Single single) {
        hasList |= collect(single.children(), plus(keys, outline.name()), histogram);
      } else if (comparison instanceof Comparison.Buckets list) {
        hasList = true;
        boolean isHistogram = outline.kind().endsWith("histogram");
        Outline axis = isHistogram ? outline : histogram;
        for (Comparison.Row row : list.reported()) {
          List<String> inner = isHistogram ? keys : plus(keys, row.key());
          if (!collect(row.children(), inner, axis)) {
            add(
                new Leaf(
                    row,
                    row.count(),
                    row.children(),
                    axis == null ? Double.NaN : intervalMillis(axis)),
                axis == null ? List.of() : inner);
          }
        }
      }
    }
    return hasList;
  }

  private void add(Leaf leaf, List<String> seriesKeys) {
    series.computeIfAbsent(seriesKeys, keys -> new ArrayList<>()).add(leaves.size());
    leaves.add(leaf);
  }

  private Formula.Rows of(ToDoubleFunction<Value> side) {
    return new Formula.Rows() {
      @Override
      public int size() {
        return leaves.size();
      }

      @Override
      public double[] values(List<String> path, String name) {
        return leaves.stream()
            .map(
                leaf ->
                    ValuePaths.find(
                        leaf.count(),
                        leaf.inside(),
                        path.stream().map(asked::nameOf).toList(),
                        name))
            .mapToDouble(value -> value == null ? Double.NaN : side.applyAsDouble(value))
            .toArray();
      }

      @Override
      public double[] intervalMillis() {
        return leaves.stream().mapToDouble(Leaf::intervalMillis).toArray();
      }

      @Override
      public List<int[]> series() {
        return series.values().stream()
            .map(rows -> rows.stream().mapToInt(Integer::intValue).toArray())
            .toList();
      }
    };
  }

  private static double intervalMillis(Outline histogram) {
    String interval = AggregationLabels.intervalOf(histogram);
    return histogram.kind().equals("date_histogram")
        ? (double) TimeSpan.parse(interval).millis()
        : Double.NaN;
  }

  private static List<String> plus(List<String> keys, String last) {
    return Stream.concat(keys.stream(), Stream.of(last)).toList();
  }
}
