package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.ValueType;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The number of values, of any type. */
public record ValueCount(ValuesSource source) implements SummaryMetric {
  static ValueCount parse(Options options, Definition definition) {
    return new ValueCount(ValuesSource.parse(options, definition));
  }

  @Override
  public Values bind(ShardContext shard) {
    return source.bind(shard, ValueType.STRING, ValueType.ANY);
  }

  @Override
  public Set<Part> parts() {
    return Set.of(Part.COUNT);
  }

  @Override
  public Map<String, ToDoubleFunction<Summary>> statistics() {
    return Map.of(Metrics.VALUE, Summary::count);
  }

  @Override
  public Stream<FieldRead> reads() {
    return source.reads(FieldRead.Use.GROUP);
  }

  @Override
  public Result finish(Summary summary, Reduction reduction) {
    return Metrics.count("value_count", summary.count());
  }
}
