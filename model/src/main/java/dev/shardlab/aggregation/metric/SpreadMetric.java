package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.field.ValueType;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import dev.shardlab.sketch.HyperLogLog;
import dev.shardlab.sketch.QuantileMethod;
import dev.shardlab.sketch.Quantiles;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A metric that is read from a {@link Spread}. Its truth keeps every value. */
interface SpreadMetric extends Aggregation<Spread> {
  ValuesSource source();

  QuantileMethod method();

  /** The names of its values. */
  List<String> names();

  /** Its values in the order of their names, for a distribution that is not empty. */
  double[] read(Quantiles distribution);

  /** The partial's distribution, once everything is recorded. */
  default Quantiles close(Quantiles.Recorder recorder) {
    return recorder.forTransport();
  }

  default Set<ValueType> accepted() {
    return ValueType.NUMERIC;
  }

  @Override
  default Stream<FieldRead> reads() {
    return source().reads(FieldRead.Use.NUMBER);
  }

  @Override
  default Collector<Spread> collector(ShardContext shard, int buckets) {
    QuantileMethod method = shard.exact() ? QuantileMethod.EXACT : method();
    long seed =
        HyperLogLog.hash(shard.seed()) + HyperLogLog.hash((long) shard.reader().snapshot().shard());
    return new SpreadCollector(
        this,
        source().bind(shard, ValueType.NUMBER, accepted()),
        () -> {
          shard.budget().check();

          return method.recorder(seed);
        });
  }

  @Override
  default Spread reduce(List<Spread> partials, Reduction reduction) {
    if (partials.size() == 1) {
      return partials.get(0); // Merging it into an empty sketch would change it.
    }
    Quantiles.Recorder merged = partials.get(0).distribution().recorder();
    partials.forEach(partial -> merged.merge(partial.distribution()));
    return new Spread(close(merged), partials.get(0).format());
  }

  @Override
  default boolean isHeavy() {
    return true;
  }

  /** Like {@link #read}, with NaN for each value of an empty distribution. */
  default double[] values(Quantiles distribution) {
    return distribution.count() > 0
        ? read(distribution)
        : names().stream().mapToDouble(name -> Double.NaN).toArray();
  }
}
