package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.AggregationContract;
import java.util.Arrays;
import java.util.List;

class MedianAbsoluteDeviationTest extends AggregationContract {
  @Override
  protected List<Case> cases() {
    return Naive.overNumbers(
        (request, naive) -> Case.of(request, naive).truthOnly(),
        "median_absolute_deviation",
        "",
        MedianAbsoluteDeviationTest::naive);
  }

  private static Object naive(double[] values) {
    double median = Naive.quantile(values, 0.5);
    return Naive.field(
        "value",
        Naive.quantile(
            Arrays.stream(values).map(value -> Math.abs(value - median)).sorted().toArray(), 0.5));
  }
}
