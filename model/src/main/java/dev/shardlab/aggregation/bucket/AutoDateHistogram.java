package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.SortedMerge;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.values.OptionValues;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.EngineException;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.ValueRange;
import dev.shardlab.time.Interval;
import dev.shardlab.time.Rounding;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A date histogram with the finest interval that gives no more than {@code target} buckets. */
public record AutoDateHistogram(
    ValuesSource source, int target, Unit finest, boolean isTopLevel, Aggregations children)
    implements Aggregation<Labelled<AutoDateHistogram.Scale>> {
  /** The default {@code search.max_buckets}, which the engines apply here even if it is raised. */
  private static final int MAX_UNITS = 65_535;

  /** A calendar unit, its rough length, and how many of it one bucket may take. */
  public enum Unit {
    SECOND("s", 1000),
    MINUTE("m", 60_000),
    HOUR("h", 3_600_000),
    DAY("d", Interval.DAY_MILLIS),
    MONTH("M", 30 * Interval.DAY_MILLIS),
    YEAR("y", 365 * Interval.DAY_MILLIS);

    private final String symbol;
    private final long roughMillis;

    Unit(String symbol, long roughMillis) {
      this.symbol = symbol;
      this.roughMillis = roughMillis;
    }

    List<Integer> multiples() {
      return switch (this) {
        case SECOND, MINUTE -> List.of(1, 5, 10, 30);
        case HOUR -> List.of(1, 3, 12);
        case DAY -> List.of(1, 7);
        case MONTH -> List.of(1, 3);
        case YEAR -> List.of(1, 5, 10, 20, 50, 100);
      };
    }

    int largestMultiple() {
      return Collections.max(multiples());
    }

    Unit coarser() {
      return values()[Arrays.asList(values()).indexOf(this) + 1];
    }
  }

  /** The buckets are each {@code multiple} of {@code unit} long. Only the last reduction groups. */
  public record Scale(ValueFormat format, Unit unit, int multiple) {}

  static AutoDateHistogram parse(Options options, Definition definition) {
    int target = OptionValues.positive(options, "buckets", 10);
    Unit finest = options.choice("minimum_interval", Unit.SECOND);
    int ceiling = MAX_UNITS / (finest == Unit.YEAR ? 1 : finest.largestMultiple());
    if (target > ceiling) {
      throw EngineException.illegalArgument("buckets must be less than " + ceiling);
    }
    return new AutoDateHistogram(
        ValuesSource.parseZoned(options, definition),
        target,
        finest,
        definition.parents().isEmpty(),
        definition.children());
  }

  @Override
  public boolean defersChildren(ShardContext shard) {
    return true;
  }

  @Override
  public Stream<FieldRead> reads() {
    return source.reads(FieldRead.Use.DATE);
  }

  @Override
  public Collector<Labelled<Scale>> collector(ShardContext shard, int owners) {
    return new AutoDateCollector(this, shard, owners);
  }

  @Override
  public Labelled<Scale> reduce(List<Labelled<Scale>> partials, Reduction reduction) {
    Unit unit = Collections.max(partials.stream().map(partial -> partial.labels().unit).toList());
    Rounding common = rounding(unit);
    Reduction early = reduction.earlyRound();
    Labelled<Scale> merged =
        Labelled.merge(
            partials,
            parts ->
                KeyedBuckets.merge(parts, SortedMerge.LUCENE_HEAP, common::round, children, early));
    KeyedBuckets buckets = merged.buckets();
    while (unit != Unit.YEAR && buckets.size() > capacity(unit)) {
      unit = unit.coarser();
      buckets = round(buckets, unit, early);
    }
    int multiple = 1;
    if (reduction.isFinal()) {
      while (unit != Unit.YEAR && span(buckets, unit) > capacity(unit)) {
        unit = unit.coarser();
      }
      buckets = round(buckets, unit, early);
      KeyedBuckets all =
          HistogramLayout.fill(
              buckets, rounding(unit)::next, HistogramLayout.Extent.NONE, unlimited(reduction));
      multiple =
          unit.multiples().stream()
              .filter(each -> all.size() <= (long) target * each)
              .findFirst()
              .orElse(1);
      buckets = multiple > 1 || reduction.exact() ? group(all, multiple, reduction) : all;
    }
    return new Labelled<>(
        buckets, new Scale(merged.labels().format, unit, multiple), merged.mapped());
  }

  @Override
  public Result finish(Labelled<Scale> reduced, Reduction reduction) {
    Scale scale = reduced.labels();
    KeyedBuckets all = reduced.buckets();
    reduction.countBuckets(all.size());
    var axis = new HistogramLayout.Axis(rounding(scale.unit)::next, scale.format, true);
    List<Bucket> buckets = axis.buckets(all, IntStream.range(0, all.size()), children, reduction);
    return new Result.Buckets(
        "auto_date_histogram",
        Json.object().put("interval", scale.multiple + scale.unit.symbol),
        buckets,
        false);
  }

  /** The unit in which a shard collects dates that lie between these two. */
  Unit unitFor(long min, long max, Unit first) {
    Unit unit = first;
    while (unit != Unit.YEAR
        && min < max
        && (double) rounding(unit).round(max) - (double) rounding(unit).round(min)
            > (double) (capacity(unit) * unit.roughMillis)) {
      unit = unit.coarser();
    }
    return unit;
  }

  /**
   * The unit that a shard starts with. OpenSearch judges by the dates that the query could find.
   */
  Unit firstUnit(ShardContext shard, Values values) {
    Field field = source.field() == null ? null : shard.reader().field(source.field());
    if (!isTopLevel
        || field == null
        || !field.isIndexed()
        || !field.typeName().equals("date")
        || source.script() != null
        || source.missing() != null
        || (source.zone() != null && !source.zone().normalized().equals(ZoneOffset.UTC))
        || !shard
            .engine()
            .has(
                children.aggregations().isEmpty()
                    ? BucketTraits.AUTO_DATE_UNIT_FROM_QUERY
                    : BucketTraits.AUTO_DATE_UNIT_FROM_QUERY_WITH_CHILDREN)
        || !(shard.queries().plan(shard.queries().query()).unscored() instanceof ValueRange range
            && range.path().equals(field.path()))) {
      return finest;
    }
    double span =
        (double) Math.min(range.to(), values.max()) - (double) Math.max(range.from(), values.min());
    Unit unit = finest;
    while (unit != Unit.YEAR
        && Math.floor(span / target) > (double) (unit.largestMultiple() * unit.roughMillis)) {
      unit = unit.coarser();
    }
    return unit;
  }

  Rounding rounding(Unit unit) {
    return new Rounding(
        Interval.Calendar.valueOf(unit.name()),
        Objects.requireNonNullElse(source.zone(), ZoneOffset.UTC),
        0);
  }

  private long capacity(Unit unit) {
    return (long) target * unit.largestMultiple();
  }

  /** How many units the buckets span, counted only until that is too many. */
  private long span(KeyedBuckets buckets, Unit unit) {
    if (buckets.size() == 0) {
      return 0;
    }
    long last = buckets.keys()[buckets.size() - 1];
    return LongStream.iterate(buckets.keys()[0], key -> key <= last, rounding(unit)::next)
        .limit(capacity(unit) + 1)
        .count();
  }

  private KeyedBuckets round(KeyedBuckets buckets, Unit unit, Reduction reduction) {
    return reduction.repeated(
        () ->
            KeyedBuckets.merge(
                List.of(buckets), SortedMerge.STABLE, rounding(unit)::round, children, reduction));
  }

  private KeyedBuckets group(KeyedBuckets all, int multiple, Reduction reduction) {
    KeyedBuckets grouped =
        all.rekey(key -> all.keys()[Arrays.binarySearch(all.keys(), key) / multiple * multiple]);
    return reduction.repeated(
        () -> KeyedBuckets.merge(List.of(grouped), SortedMerge.STABLE, children, reduction));
  }

  /** Units are grouped before they count as buckets, so a low limit must not stop them. */
  private static Reduction unlimited(Reduction reduction) {
    return reduction.aside(reduction.phase(), Math.max(MAX_UNITS, reduction.maxBuckets()));
  }
}
