package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.AggregationContract;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

class PercentileRanksTest extends AggregationContract {
  @Override
  protected List<Case> cases() {
    return Naive.overNumbers(
        (request, naive) -> Case.of(request, naive).truthOnly(),
        "percentile_ranks",
        ", 'values': [7], 'keyed': false, 'hdr': {}",
        values ->
            Map.of(
                "values",
                List.of(
                    Naive.field(
                        "value",
                        100.0
                            * Arrays.stream(values).filter(value -> value <= 7).count()
                            / values.length))));
  }
}
