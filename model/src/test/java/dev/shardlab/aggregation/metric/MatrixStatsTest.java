package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.Doc;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

class MatrixStatsTest extends AggregationContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
            "{'matrix_stats': {'fields': ['sizes', 'price'], 'mode': 'max'}}",
            MatrixStatsTest::naive));
  }

  private static Object naive(List<Doc> all) {
    List<Doc> docs = all.stream().filter(doc -> !doc.sizes().isEmpty()).toList();
    int count = docs.size();
    if (count < 2) {
      return Map.of("doc_count", count);
    }
    double[] prices = centred(docs, Doc::price);
    double[] sizes = centred(docs, doc -> Collections.max(doc.sizes()));
    double variance = meanPower(prices, 2);
    Map<String, Object> price =
        Map.of(
            "name", "price",
            "variance", variance * count / (count - 1),
            "skewness", meanPower(prices, 3) / Math.pow(variance, 1.5),
            "kurtosis", meanPower(prices, 4) / (variance * variance),
            "covariance",
                Map.of(
                    "sizes",
                    IntStream.range(0, count).mapToDouble(i -> prices[i] * sizes[i]).sum()
                        / (count - 1)));
    return Map.of("doc_count", count, "fields", List.of(Map.of("name", "sizes"), price));
  }

  private static double[] centred(List<Doc> docs, ToDoubleFunction<Doc> field) {
    double mean = docs.stream().mapToDouble(field).average().orElseThrow();
    return docs.stream().mapToDouble(field).map(value -> value - mean).toArray();
  }

  private static double meanPower(double[] values, int exponent) {
    return Arrays.stream(values).map(value -> Math.pow(value, exponent)).average().orElseThrow();
  }
}
