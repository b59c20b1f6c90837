package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.json.Options;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** The mean of the values. */
public record Avg(ValuesSource source) implements SummaryMetric {
  static Avg parse(Options options, Definition definition) {
    return new Avg(ValuesSource.parse(options, definition));
  }

  @Override
  public Set<Part> parts() {
    return Set.of(Part.COUNT, Part.SUM);
  }

  @Override
  public Map<String, ToDoubleFunction<Summary>> statistics() {
    return Map.of(Metrics.VALUE, Summary::avg);
  }

  @Override
  public Result finish(Summary summary, Reduction reduction) {
    return Metrics.single("avg", summary.avg(), summary.count() > 0, summary.format());
  }
}
