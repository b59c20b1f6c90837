package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.field.ValueType;
import dev.shardlab.json.Options;
import dev.shardlab.sketch.Digest;
import dev.shardlab.sketch.QuantileMethod.TDigest;
import dev.shardlab.sketch.Quantiles;
import java.util.List;
import java.util.Set;

/** The median distance of the values from their median. */
public record MedianAbsoluteDeviation(ValuesSource source, TDigest method) implements SpreadMetric {
  private static final double DEFAULT_COMPRESSION = 1000;

  static MedianAbsoluteDeviation parse(Options options, Definition definition) {
    MetricUtil.refuseNull(options, "compression");
    double compression = options.number("compression", DEFAULT_COMPRESSION);
    if (compression <= 0) {
      throw MetricUtil.outOfRange(
          options, "compression", "greater than 0", compression, definition);
    }
    TDigest method = QuantileMethods.digest(options, definition, DEFAULT_COMPRESSION);
    return new MedianAbsoluteDeviation(ValuesSource.parse(options, definition), method);
  }

  @Override
  public Set<ValueType> accepted() {
    return Set.of(ValueType.NUMBER);
  }

  /** The engines read the median before they send the digest, which then stays uncompressed. */
  @Override
  public Quantiles close(Quantiles.Recorder recorder) {
    return recorder.result();
  }

  @Override
  public List<String> names() {
    return List.of(MetricUtil.VALUE);
  }

  @Override
  public double[] read(Quantiles distribution) {
    return new double[] {((Digest) distribution).medianAbsoluteDeviation()};
  }

  @Override
  public Result finish(Spread spread, Reduction reduction) {
    Quantiles distribution = spread.distribution();
    return MetricUtil.single(
        "median_absolute_deviation",
        values(distribution)[0],
        distribution.count() > 0,
        spread.format());
  }
}
