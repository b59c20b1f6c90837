package dev.shardlab.aggregation.metric;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.RoundingOptions;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MetricTraits;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import dev.shardlab.time.Interval;
import dev.shardlab.time.Rounding;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code rate}: the sum or number of a date bucket's values, or the number of its documents, for
 * each unit of time.
 *
 * @param total what is added up, or null for the documents
 * @param unit null for the length of the bucket
 * @param buckets those of the nearest date histogram above
 */
public record RateAggregation(
    @Nullable SingleStat total, Interval.@Nullable Calendar unit, Rounding buckets)
    implements Aggregation<RateAggregation.Amount> {
  public record Amount(double value, ValueFormat format) {}

  private enum Mode {
    SUM,
    VALUE_COUNT
  }

  static RateAggregation parse(Options options, Definition definition) {
    definition.requireEngineWith(MetricTraits.ANALYTICS_METRICS, "Elasticsearch");
    SingleStat.Statistic statistic =
        SingleStat.Statistic.valueOf(options.choice("mode", Mode.SUM).name());
    boolean hasValues = options.has("field") || options.has("script");
    if (!hasValues && options.has("mode")) {
      throw EngineException.illegalArgument(
          "The mode parameter is only supported with field or script");
    }
    SingleStat total =
        hasValues ? new SingleStat(statistic, ValuesSource.parse(options, definition)) : null;
    String unitName = options.string("unit");
    Interval.Calendar unit = unitName == null ? null : Interval.Calendar.named(unitName);
    if (unitName != null && unit == null) {
      throw options.invalid("unit", "second, minute, hour, day, week, month, quarter or year");
    }
    List<Definition.Parent> parents = definition.parents();
    for (int i = parents.size() - 1; i >= 0; i--) {
      JsonNode histogram = dateHistogramOf(parents.get(i));
      if (histogram != null) {
        RateAggregation rate =
            new RateAggregation(
                total, unit, RoundingOptions.ofHistogram(histogram, definition.engine()));
        rate.requireConvertible(i == parents.size() - 1);
        return rate;
      }
    }
    throw EngineException.illegalArgument(
        "The rate aggregation can only be used inside a date histogram aggregation or composite aggregation with one date histogram value source");
  }

  @Override
  public Stream<FieldRead> reads() {
    return total == null ? Stream.empty() : total.source().reads(FieldRead.Use.NUMBER);
  }

  @Override
  public Collector<Amount> collector(ShardContext shard, int owners) {
    return total == null
        ? new DocCounter(shard, owners)
        : new ValueAdder(total, total.collector(shard, owners));
  }

  @Override
  public Amount reduce(List<Amount> partials, Reduction reduction) {
    return new Amount(Sums.of(partials, Amount::value), partials.get(0).format());
  }

  @Override
  public Result finish(Amount amount, Reduction reduction) {
    double rate =
        reduction.sampling().scaleUp(amount.value()) / unitsIn(reduction.dateBucketStart());
    return MetricUtil.single("rate", rate, true, amount.format());
  }

  /** How many units the bucket that starts then is long. */
  private double unitsIn(@Nullable Long startMillis) {
    Interval interval = buckets.interval();
    if (unit == null) {
      return 1;
    }
    if (unit.months() > 0) {
      return (double) interval.months() / unit.months();
    }
    long millis =
        interval.months() > 0 && startMillis != null
            ? buckets.next(startMillis) - startMillis
            : interval.shortestMillis();
    return (double) millis / unit.shortestMillis();
  }

  /** A month's length in days depends on the bucket, which only a direct child is told. */
  private void requireConvertible(boolean isDirectChild) {
    boolean monthlyBuckets = buckets.interval().months() > 0;
    if (unit == null || (unit.months() > 0) == monthlyBuckets) {
      return;
    }
    String name = unit.name().toLowerCase(Locale.ROOT);
    if (!monthlyBuckets) {
      throw EngineException.illegalArgument(
          "Cannot use month-based rate unit [%s] with a histogram that is not month-based: only week, day, hour, minute and second are supported"
              .formatted(name));
    }
    if (!isDirectChild) {
      throw EngineException.illegalArgument(
          "Cannot use non month-based rate unit [%s] with a month-based histogram that is not its direct parent: only month, quarter and year are supported"
              .formatted(name));
    }
  }

  private static @Nullable JsonNode dateHistogramOf(Definition.Parent parent) {
    if (!parent.type().equals("composite")) {
      return parent.type().equals("date_histogram") ? parent.body() : null;
    }
    List<JsonNode> sources =
        parent
            .body()
            .path("sources")
            .valueStream()
            .flatMap(JsonNode::valueStream)
            .map(source -> source.path("date_histogram"))
            .filter(JsonNode::isObject)
            .toList();
    if (sources.size() != 1) {
      throw EngineException.illegalArgument(
          "The rate aggregation needs a composite aggregation with exactly one date histogram value source, but found ["
              + sources.size()
              + "]");
    }
    return sources.get(0);
  }

  private record ValueAdder(SingleStat total, Collector<Summary> summaries)
      implements Collector<Amount> {
    @Override
    public void collect(RowBlock block) {
      summaries.collect(block);
    }

    @Override
    public List<Amount> partials(int[] buckets) {
      return summaries.partials(buckets).stream()
          .map(summary -> new Amount(total.value(summary), summary.format()))
          .toList();
    }

    @Override
    public IntToDoubleFunction sortValues(List<String> path) {
      return summaries.sortValues(path);
    }
  }

  /** Counts as a bucket does, so that {@code _doc_count} applies. */
  private static final class DocCounter implements Collector<Amount> {
    private final BucketCollector counts;

    DocCounter(ShardContext shard, int owners) {
      this.counts = new BucketCollector(Aggregations.NONE, shard, owners, 0, 0);
    }

    @Override
    public void collect(RowBlock block) {
      counts.addAll(block, 0);
    }

    @Override
    public List<Amount> partials(int[] buckets) {
      return MetricUtil.each(buckets, bucket -> new Amount(count(bucket), new ValueFormat.Raw()));
    }

    @Override
    public IntToDoubleFunction sortValues(List<String> path) {
      return MetricUtil.select(
          path, Map.<String, IntToDoubleFunction>of(MetricUtil.VALUE, this::count));
    }

    private double count(int bucket) {
      return (double) counts.docCount(counts.find(bucket, 0));
    }
  }
}
