package dev.shardlab.dashboard.formula;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.input.InputException;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The functions that need no search: arithmetic on a row, and calculations along a series. */
public final class FormulaFunctions {
  private static final int DEFAULT_WINDOW = 5;

  /** A function of one row's arguments. */
  private record Arithmetic(int fewest, int most, ToDoubleFunction<double[]> function) {}

  private static final Map<String, Arithmetic> ARITHMETIC =
      Map.ofEntries(
          folding("add", Double::sum),
          folding("multiply", (a, b) -> a * b),
          folding("pick_max", Math::max),
          folding("pick_min", Math::min),
          binary("subtract", (a, b) -> a - b),
          binary("divide", (a, b) -> a / b),
          binary("mod", (a, b) -> a % b),
          binary("pow", Math::pow),
          binary("defaults", (a, b) -> Double.isNaN(a) ? b : a),
          binary("lt", (a, b) -> a < b ? 1 : 0),
          binary("lte", (a, b) -> a <= b ? 1 : 0),
          binary("gt", (a, b) -> a > b ? 1 : 0),
          binary("gte", (a, b) -> a >= b ? 1 : 0),
          binary("eq", (a, b) -> a == b ? 1 : 0),
          unary("abs", Math::abs),
          unary("cbrt", Math::cbrt),
          unary("ceil", Math::ceil),
          unary("cube", a -> a * a * a),
          unary("exp", Math::exp),
          unary("fix", a -> a < 0 ? Math.ceil(a) : Math.floor(a)),
          unary("floor", Math::floor),
          unary("log10", Math::log10),
          unary("sqrt", Math::sqrt),
          unary("square", a -> a * a),
          Map.entry(
              "log",
              new Arithmetic(1, 2, a -> Math.log(a[0]) / (a.length > 1 ? Math.log(a[1]) : 1))),
          Map.entry("round", new Arithmetic(1, 2, a -> round(a[0], a.length > 1 ? a[1] : 0))),
          Map.entry("clamp", new Arithmetic(3, 3, a -> Math.max(a[1], Math.min(a[2], a[0])))),
          Map.entry("ifelse", new Arithmetic(3, 3, a -> a[0] == 1 ? a[1] : a[2])));

  private FormulaFunctions() {}

  /**
   * Refuses a function that it does not know.
   *
   * @param named the call's named arguments
   */
  public static Formula apply(String function, List<Formula> arguments, Map<String, String> named) {
    Arithmetic arithmetic = ARITHMETIC.get(function);
    if (arithmetic == null) {
      UnaryOperator<double[]> calculation = alongSeries(function, named);
      requireCount(function, arguments, 1, 1);
      return rows -> eachSeries(rows, arguments.get(0).evaluate(rows), calculation);
    }
    requireCount(function, arguments, arithmetic.fewest(), arithmetic.most());
    return rows -> {
      List<double[]> columns = arguments.stream().map(argument -> argument.evaluate(rows)).toList();
      return IntStream.range(0, rows.size())
          .mapToDouble(
              row ->
                  arithmetic
                      .function()
                      .applyAsDouble(columns.stream().mapToDouble(column -> column[row]).toArray()))
          .map(value -> Double.isFinite(value) ? value : Double.NaN)
          .toArray();
    };
  }

  private static UnaryOperator<double[]> alongSeries(String function, Map<String, String> named) {
    return switch (function) {
      case "differences" ->
          values -> each(values, i -> i == 0 ? Double.NaN : values[i] - values[i - 1]);
      // A counter that fell was reset, and has counted up from zero since.
      case "counter_rate" ->
          values ->
              each(
                  values,
                  i ->
                      i == 0
                          ? Double.NaN
                          : values[i] < values[i - 1] ? values[i] : values[i] - values[i - 1]);
      case "cumulative_sum" -> FormulaFunctions::cumulativeSum;
      case "moving_average" -> {
        int window = TextNode.valueOf(named.getOrDefault("window", "")).asInt(DEFAULT_WINDOW);
        yield values ->
            each(
                values,
                i ->
                    present(values, Math.max(0, i - Math.max(0, window)), i)
                        .average()
                        .orElse(Double.NaN));
      }
      case "overall_sum" -> overall(DoubleSummaryStatistics::getSum);
      case "overall_min" -> overall(DoubleSummaryStatistics::getMin);
      case "overall_max" -> overall(DoubleSummaryStatistics::getMax);
      case "overall_average" -> overall(DoubleSummaryStatistics::getAverage);
      default ->
          throw new InputException("the formula function [" + function + "] is not supported");
    };
  }

  private static double[] eachSeries(
      Formula.Rows rows, double[] values, UnaryOperator<double[]> calculation) {
    double[] results = new double[values.length];
    for (int[] series : rows.series()) {
      double[] calculated =
          calculation.apply(IntStream.of(series).mapToDouble(row -> values[row]).toArray());
      for (int i = 0; i < series.length; i++) {
        results[series[i]] = calculated[i];
      }
    }
    return results;
  }

  private static double[] cumulativeSum(double[] values) {
    double[] sums = each(values, i -> Double.isNaN(values[i]) ? 0 : values[i]);
    for (int i = 1; i < sums.length; i++) {
      sums[i] += sums[i - 1];
    }
    return sums;
  }

  private static UnaryOperator<double[]> overall(
      ToDoubleFunction<DoubleSummaryStatistics> statistic) {
    return values -> {
      DoubleSummaryStatistics all = present(values, 0, values.length).summaryStatistics();
      double result = all.getCount() == 0 ? Double.NaN : statistic.applyAsDouble(all);
      return each(values, i -> result);
    };
  }

  private static double[] each(double[] values, IntToDoubleFunction function) {
    return IntStream.range(0, values.length).mapToDouble(function).toArray();
  }

  private static DoubleStream present(double[] values, int from, int to) {
    return Arrays.stream(values, from, to).filter(value -> !Double.isNaN(value));
  }

  private static double round(double value, double decimals) {
    return Math.floor(value * Math.pow(10, decimals) + 0.5) / Math.pow(10, decimals);
  }

  private static void requireCount(String function, List<Formula> arguments, int fewest, int most) {
    if (arguments.size() < fewest || arguments.size() > most) {
      throw new InputException(
          "the formula function [" + function + "] cannot take " + arguments.size() + " arguments");
    }
  }

  private static Map.Entry<String, Arithmetic> unary(String name, DoubleUnaryOperator function) {
    return Map.entry(name, new Arithmetic(1, 1, a -> function.applyAsDouble(a[0])));
  }

  private static Map.Entry<String, Arithmetic> binary(String name, DoubleBinaryOperator function) {
    return Map.entry(name, new Arithmetic(2, 2, a -> function.applyAsDouble(a[0], a[1])));
  }

  private static Map.Entry<String, Arithmetic> folding(String name, DoubleBinaryOperator function) {
    return Map.entry(
        name,
        new Arithmetic(
            1, Integer.MAX_VALUE, a -> DoubleStream.of(a).reduce(function).orElseThrow()));
  }
}
