package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.AggregationContract;
import java.util.List;
import java.util.Map;

class PercentilesTest extends AggregationContract {
  @Override
  protected List<Case> cases() {
    return Naive.overNumbers(
        (request, naive) -> Case.of(request, naive).truthOnly(),
        "percentiles",
        ", 'percents': 37.5",
        values -> Map.of("values", Naive.field("37.5", Naive.quantile(values, 0.375))));
  }
}
