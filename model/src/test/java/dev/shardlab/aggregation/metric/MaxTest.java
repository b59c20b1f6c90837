package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.AggregationContract;
import java.util.List;

class MaxTest extends AggregationContract {
  @Override
  protected List<Case> cases() {
    return Naive.overNumbers(
        Case::of, "max", "", values -> Naive.field("value", Naive.quantile(values, 1)));
  }
}
