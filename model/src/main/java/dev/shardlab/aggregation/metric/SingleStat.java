package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.field.ValueType;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** {@code min}, {@code max}, {@code sum}, {@code avg} and {@code value_count}. */
public record SingleStat(Statistic statistic, ValuesSource source) implements SummaryMetric {
  /** Named as the aggregations are. */
  public enum Statistic {
    MIN,
    MAX,
    SUM,
    AVG,
    VALUE_COUNT
  }

  static SingleStat parse(Options options, Definition definition) {
    return new SingleStat(
        Statistic.valueOf(definition.type().toUpperCase(Locale.ROOT)),
        ValuesSource.parse(options, definition));
  }

  @Override
  public Values bind(ShardContext shard) {
    return statistic == Statistic.VALUE_COUNT
        ? source.bind(shard, ValueType.STRING, ValueType.ANY)
        : SummaryMetric.super.bind(shard);
  }

  @Override
  public boolean stopsParent(ShardContext shard) {
    return statistic == Statistic.MIN
        && shard.engine().has(BucketTraits.UNMAPPED_MIN_STOPS_PARENT)
        && !shard.exact()
        && !bind(shard).isMapped();
  }

  @Override
  public Stream<FieldRead> reads() {
    return source.reads(
        statistic == Statistic.VALUE_COUNT ? FieldRead.Use.GROUP : FieldRead.Use.NUMBER);
  }

  @Override
  public Set<Part> parts() {
    return switch (statistic) {
      case MIN, MAX -> Set.of(Part.EXTREMES);
      case SUM -> Set.of(Part.SUM);
      case AVG -> Set.of(Part.COUNT, Part.SUM);
      case VALUE_COUNT -> Set.of(Part.COUNT);
    };
  }

  @Override
  public Map<String, ToDoubleFunction<Summary>> statistics() {
    return Map.of(MetricUtil.VALUE, this::value);
  }

  @Override
  public Result finish(Summary summary, Reduction reduction) {
    String type = statistic.name().toLowerCase(Locale.ROOT);
    double value = value(summary);
    return switch (statistic) {
      case MIN, MAX -> MetricUtil.single(type, value, !Double.isInfinite(value), summary.format());
      case SUM ->
          MetricUtil.single(type, reduction.sampling().scaleUp(value), true, summary.format());
      case AVG -> MetricUtil.single(type, value, summary.count() > 0, summary.format());
      case VALUE_COUNT -> MetricUtil.count(type, reduction.sampling().scaleUp(summary.count()));
    };
  }

  double value(Summary summary) {
    return switch (statistic) {
      case MIN -> summary.min();
      case MAX -> summary.max();
      case SUM -> summary.sum();
      case AVG -> summary.avg();
      case VALUE_COUNT -> (double) summary.count();
    };
  }
}
