package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.AggregationContract;
import java.util.List;

class AvgTest extends AggregationContract {
  @Override
  protected List<Case> cases() {
    return Naive.overNumbers(
        Case::of, "avg", "", values -> Naive.field("value", Naive.sum(values) / values.length));
  }
}
