package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.json.Options;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** The sum of the values, which is 0 if there are none. */
public record Sum(ValuesSource source) implements SummaryMetric {
  static Sum parse(Options options, Definition definition) {
    return new Sum(ValuesSource.parse(options, definition));
  }

  @Override
  public Set<Part> parts() {
    return Set.of(Part.SUM);
  }

  @Override
  public Map<String, ToDoubleFunction<Summary>> statistics() {
    return Map.of(Metrics.VALUE, Summary::sum);
  }

  @Override
  public Result finish(Summary summary, Reduction reduction) {
    return Metrics.single("sum", summary.sum(), true, summary.format());
  }
}
