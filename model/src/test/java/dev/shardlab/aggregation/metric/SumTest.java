package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.AggregationContract;
import java.util.List;

class SumTest extends AggregationContract {
  @Override
  protected List<Case> cases() {
    return Naive.overNumbers(
        Case::of, "sum", "", values -> Naive.field("value", Naive.sum(values)));
  }
}
