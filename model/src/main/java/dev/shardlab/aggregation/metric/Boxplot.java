package dev.shardlab.aggregation.metric;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.MetricTraits;
import dev.shardlab.field.ValueType;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.sketch.Digest;
import dev.shardlab.sketch.QuantileMethod.TDigest;
import dev.shardlab.sketch.Quantiles;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The extremes, the quartiles, and whiskers that reach the last values that are not outliers. */
public record Boxplot(ValuesSource source, TDigest method) implements SpreadMetric {
  /** A value is an outlier once it is this many interquartile ranges outside the box. */
  public static final double WHISKER_REACH = 1.5;

  static Boxplot parse(Options options, Definition definition) {
    definition.requireEngineWith(MetricTraits.ANALYTICS_METRICS, "Elasticsearch");
    TDigest method =
        QuantileMethods.digest(options, definition, QuantileMethods.DEFAULT_COMPRESSION);
    return new Boxplot(ValuesSource.parse(options, definition), method);
  }

  @Override
  public Set<ValueType> accepted() {
    return Set.of(ValueType.NUMBER);
  }

  @Override
  public List<String> names() {
    return List.of("min", "max", "q1", "q2", "q3", "lower", "upper");
  }

  @Override
  public double[] read(Quantiles distribution) {
    Digest digest = (Digest) distribution;
    Quantiles.ReadOut readOut = digest.readOut();
    double first = readOut.percentile(25);
    double third = readOut.percentile(75);
    double reach = WHISKER_REACH * (third - first);
    double lower =
        Arrays.stream(digest.means())
            .filter(mean -> mean >= first - reach)
            .min()
            .orElse(digest.min());
    double upper =
        Arrays.stream(digest.means())
            .filter(mean -> mean <= third + reach)
            .max()
            .orElse(digest.max());
    return new double[] {
      digest.min(), digest.max(), first, readOut.percentile(50), third, lower, upper
    };
  }

  @Override
  public Result finish(Spread spread, Reduction reduction) {
    Map<String, Double> values = MetricUtil.named(names(), values(spread.distribution()));
    ObjectNode body = Json.object();
    values.forEach(
        (name, value) ->
            MetricUtil.show(body, name, value, spread.distribution().count() > 0, spread.format()));
    return new Result.Metric("boxplot", body, values, spread);
  }
}
