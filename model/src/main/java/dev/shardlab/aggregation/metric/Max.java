package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.json.Options;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** The greatest value. */
public record Max(ValuesSource source) implements SummaryMetric {
  static Max parse(Options options, Definition definition) {
    return new Max(ValuesSource.parse(options, definition));
  }

  @Override
  public Set<Part> parts() {
    return Set.of(Part.EXTREMES);
  }

  @Override
  public Map<String, ToDoubleFunction<Summary>> statistics() {
    return Map.of(Metrics.VALUE, Summary::max);
  }

  @Override
  public Result finish(Summary summary, Reduction reduction) {
    return Metrics.single(
        "max", summary.max(), !Double.isInfinite(summary.max()), summary.format());
  }
}
