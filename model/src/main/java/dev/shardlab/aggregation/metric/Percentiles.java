package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.MetricTraits;
import dev.shardlab.json.Options;
import dev.shardlab.sketch.QuantileMethod;
import dev.shardlab.sketch.Quantiles;
import java.util.List;

/**
 * The values that given percentages of all values lie below or, with {@code ranks}, the percentages
 * that lie below given values.
 */
public record Percentiles(
    ValuesSource source, QuantileMethod method, QuantileKeys keys, boolean ranks)
    implements SpreadMetric {
  public static final List<Double> DEFAULT_PERCENTS =
      List.of(1.0, 5.0, 25.0, 50.0, 75.0, 95.0, 99.0);

  static Percentiles parse(Options options, Definition definition) {
    QuantileKeys percents = QuantileKeys.parse(options, "percents", DEFAULT_PERCENTS);
    if (percents.keys().stream().anyMatch(percent -> percent < 0 || percent > 100)) {
      throw options.invalid("percents", "numbers from 0 to 100");
    }
    if (definition.engine().has(MetricTraits.REFUSES_REPEATED_PERCENTS)
        && percents.names().size() < percents.keys().size()) {
      throw options.invalid("percents", "each percent once");
    }
    QuantileMethod method = QuantileMethods.parse(options, definition);
    return new Percentiles(ValuesSource.parse(options, definition), method, percents, false);
  }

  static Percentiles parseRanks(Options options, Definition definition) {
    QuantileKeys values = QuantileKeys.parse(options, "values", List.of());
    QuantileMethod method = QuantileMethods.parse(options, definition);
    return new Percentiles(ValuesSource.parse(options, definition), method, values, true);
  }

  @Override
  public List<String> names() {
    return keys.names();
  }

  @Override
  public double[] read(Quantiles distribution) {
    return keys.map(ranks ? distribution.readOut()::rank : distribution.readOut()::percentile);
  }

  @Override
  public Result finish(Spread spread, Reduction reduction) {
    return keys.result(
        QuantileMethods.prefix(method) + (ranks ? "percentile_ranks" : "percentiles"),
        values(spread.distribution()),
        spread);
  }
}
