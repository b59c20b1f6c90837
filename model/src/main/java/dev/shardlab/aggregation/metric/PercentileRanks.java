package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.json.Options;
import dev.shardlab.sketch.Distribution;
import dev.shardlab.sketch.QuantileMethod;
import java.util.List;

/** The percentages of all values that lie below given ones. */
public record PercentileRanks(ValuesSource source, QuantileMethod method, QuantileKeys limits)
    implements SpreadMetric {
  static PercentileRanks parse(Options options, Definition definition) {
    QuantileKeys limits = QuantileKeys.parse(options, "values", List.of());
    QuantileMethod method = QuantileMethods.parse(options, definition);
    return new PercentileRanks(ValuesSource.parse(options, definition), method, limits);
  }

  @Override
  public List<String> names() {
    return limits.names();
  }

  @Override
  public double[] read(Distribution distribution) {
    return limits.map(distribution.readOut()::rank);
  }

  @Override
  public Result finish(Spread spread, Reduction reduction) {
    return limits.result(
        QuantileMethods.prefix(method) + "percentile_ranks", values(spread.distribution()), spread);
  }
}
