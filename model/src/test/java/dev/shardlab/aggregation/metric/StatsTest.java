package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.fielddata.Shortcut;
import java.util.List;
import java.util.Map;
import java.util.Set;

class StatsTest extends AggregationContract {
  @Override
  protected Set<Shortcut> shortcuts() {
    return Set.of(Shortcut.INTEGER_SUMS, Shortcut.BLOCK_TOTALS);
  }

  @Override
  protected List<Case> cases() {
    return Naive.overNumbers(
        Case::of,
        "stats",
        "",
        values ->
            values.length == 0
                ? Map.of("count", 0, "sum", 0.0)
                : Map.of(
                    "count",
                    values.length,
                    "min",
                    values[0],
                    "max",
                    values[values.length - 1],
                    "avg",
                    Naive.sum(values) / values.length,
                    "sum",
                    Naive.sum(values)));
  }
}
