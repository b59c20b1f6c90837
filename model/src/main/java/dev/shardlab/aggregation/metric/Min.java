package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.json.Options;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** The least value. */
public record Min(ValuesSource source) implements SummaryMetric {
  static Min parse(Options options, Definition definition) {
    return new Min(ValuesSource.parse(options, definition));
  }

  @Override
  public Set<Part> parts() {
    return Set.of(Part.EXTREMES);
  }

  @Override
  public Map<String, ToDoubleFunction<Summary>> statistics() {
    return Map.of(Metrics.VALUE, Summary::min);
  }

  @Override
  public Result finish(Summary summary, Reduction reduction) {
    return Metrics.single(
        "min", summary.min(), !Double.isInfinite(summary.min()), summary.format());
  }
}
