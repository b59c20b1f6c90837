package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.Doc;
import java.util.List;

class WeightedAvgTest extends AggregationContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
            "{'weighted_avg': {'value': {'field': 'sizes'}, 'weight': {'field': 'count'}}}",
            WeightedAvgTest::naive));
  }

  private static Object naive(List<Doc> docs) {
    double weighted = 0;
    double weights = 0;
    for (Doc doc : docs) {
      for (long size : doc.count() == null ? List.<Long>of() : doc.sizes()) {
        weighted += (double) size * doc.count();
        weights += doc.count();
      }
    }
    return Naive.field("value", weights == 0 ? Double.NaN : weighted / weights);
  }
}
