package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.AggregationContract;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

class ExtendedStatsTest extends AggregationContract {
  @Override
  protected List<Case> cases() {
    return Naive.overNumbers(Case::of, "extended_stats", ", 'sigma': 3", ExtendedStatsTest::naive);
  }

  private static Object naive(double[] values) {
    if (values.length < 2) {
      return Map.of("count", values.length);
    }
    double mean = Naive.sum(values) / values.length;
    double squares =
        Naive.sum(Arrays.stream(values).map(value -> Math.pow(value - mean, 2)).toArray());
    double deviation = Math.sqrt(squares / values.length);
    return Map.of(
        "sum_of_squares",
        Naive.sum(Arrays.stream(values).map(value -> value * value).toArray()),
        "variance_sampling",
        squares / (values.length - 1),
        "std_deviation",
        deviation,
        "std_deviation_bounds",
        Map.of("upper", mean + 3 * deviation, "lower", mean - 3 * deviation));
  }
}
