package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Doc;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Plain arithmetic on documents, for the contract tests of metrics. */
final class Naive {
  /** Options that name values, and the same values read from a document. */
  record Source(String options, Function<Doc, List<? extends Number>> values) {
    double[] sorted(List<Doc> docs) {
      return docs.stream()
          .flatMap(doc -> values.apply(doc).stream())
          .mapToDouble(Number::doubleValue)
          .sorted()
          .toArray();
    }
  }

  private static final List<Source> SOURCES =
      List.of(
          new Source("'field': 'price'", doc -> List.of(doc.price())),
          new Source("'field': 'sizes'", Doc::sizes),
          new Source(
              "'field': 'count', 'missing': 7",
              doc -> List.of(doc.count() == null ? 7 : doc.count())),
          new Source("'field': 'unmapped'", doc -> List.of()));

  private Naive() {}

  /** A case for each kind of numeric source. {@code answer} is given the values in order. */
  static <C> List<C> overNumbers(
      BiFunction<String, Function<List<Doc>, Object>, C> newCase,
      String type,
      String options,
      Function<double[], Object> answer) {
    return SOURCES.stream()
        .map(
            source ->
                newCase.apply(
                    "{'%s': {%s%s}}".formatted(type, source.options(), options),
                    docs -> answer.apply(source.sorted(docs))))
        .toList();
  }

  /** An object with one field, which is null where there is no number. */
  static Map<String, Double> field(String name, double value) {
    return Collections.singletonMap(name, Double.isNaN(value) ? null : value);
  }

  static double sum(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum;
  }

  static double quantile(double[] sorted, double fraction) {
    if (sorted.length == 0) {
      return Double.NaN;
    }
    double position = fraction * (sorted.length - 1);
    double share = position - Math.floor(position);
    return sorted[(int) Math.floor(position)] * (1 - share)
        + sorted[(int) Math.ceil(position)] * share;
  }
}
