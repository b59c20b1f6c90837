package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.MetricTraits;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A metric that is read from a {@link Summary}. */
interface SummaryMetric extends Aggregation<Summary> {
  /** The parts of a summary that are collected apart. */
  enum Part {
    COUNT,
    SUM,
    EXTREMES,
    SQUARES,
    DEVIATIONS
  }

  ValuesSource source();

  Set<Part> parts();

  /** The values that a path can name. */
  Map<String, ToDoubleFunction<Summary>> statistics();

  default Values bind(ShardContext shard) {
    return source().bind(shard, ValueType.NUMBER, ValueType.NUMERIC);
  }

  @Override
  default Stream<FieldRead> reads() {
    return source().reads(FieldRead.Use.NUMBER);
  }

  @Override
  default Collector<Summary> collector(ShardContext shard, int buckets) {
    Values values = bind(shard);
    SummaryCollector sums = IntegerSums.of(this, values, shard);
    return new BlockTotals(
        sums != null ? sums : new SummaryCollector(parts(), statistics(), values));
  }

  /** The first shard gives the format, even if it does not map the field and so has none. */
  @Override
  default Summary reduce(List<Summary> partials, Reduction reduction) {
    ValueFormat format = partials.get(0).format();
    if (reduction.engine().has(MetricTraits.EXTREMES_SKIP_UNMAPPED_FORMAT)
        && !parts().contains(Part.SUM)) {
      format =
          partials.stream()
              .map(Summary::format)
              .filter(MetricUtil::formats)
              .findFirst()
              .orElse(format);
    }
    return Summary.merge(partials, format);
  }
}
